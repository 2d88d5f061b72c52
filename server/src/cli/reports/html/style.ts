export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1f2328; --faint: #59636e; --line: #d1d9e0; --shade: #f3f5f7;
  --accent: #0b5cad; --warning: #8a5a00; --error: #c4202c; --first: #ffd7d5; --second: #bdf0c8; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14181d; --text: #e6edf3; --faint: #9ba6b2; --line: #39414b; --shade: #222830;
    --accent: #79b8ff; --warning: #e3b341; --error: #ff8b84; --first: #6e2a2c; --second: #1d5630; }
}
* { box-sizing: border-box; }
body { margin: 0; font: 15px/1.5 system-ui, sans-serif; background: var(--page); color: var(--text); overflow-wrap: anywhere; }
header { padding: 16px 24px; border-bottom: 1px solid var(--line); }
h1 { margin: 0; font-size: 20px; }
h2 { margin: 0 0 8px; font-size: 15px; }
h3 { margin: 0 0 8px; font-size: 15px; font-weight: normal; }
header p, small, .caption, #count { margin: 0; color: var(--faint); font-weight: normal; }
#filters, #labels { display: flex; flex-wrap: wrap; gap: 8px; }
#filters { margin-top: 12px; }
#search { flex: 0 1 340px; }
input, button { padding: 4px 10px; border: 1px solid var(--line); border-radius: 6px; font: inherit; color: inherit; background: none; }
button { cursor: pointer; }
button:hover { border-color: var(--accent); }
button[aria-pressed="true"] { border-color: var(--accent); box-shadow: inset 0 0 0 1px var(--accent); color: var(--accent); }
#columns { display: grid; grid-template-columns: minmax(240px, 26%) minmax(0, 1fr); align-items: start; }
nav { position: sticky; top: 0; max-height: 100vh; overflow: auto; padding: 16px 8px 16px 24px; }
main { padding: 16px 24px; }
.pair { display: flex; gap: 10px; align-items: center; width: 100%; margin-bottom: 4px; text-align: left;
  background: linear-gradient(to right, var(--shade) var(--share), transparent 0); }
.pair b { flex: 0 0 2.6em; text-align: right; }
.place { font: 13px/1.6 ui-monospace, monospace; }
article { margin-bottom: 12px; padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px; }
article .place, .id { color: var(--faint); user-select: all; }
.id { margin-left: 8px; font: 13px ui-monospace, monospace; }
code { font: 0.9em ui-monospace, monospace; }
.empty { color: var(--faint); }
.label { margin-right: 4px; font-weight: 600; color: var(--accent); }
.label.warning { color: var(--warning); }
.label.error { color: var(--error); }
.versions { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); gap: 12px 24px; }
blockquote { margin: 4px 0 0; padding-left: 12px; border-left: 3px solid var(--line); }
article p { margin: 0 0 4px; unicode-bidi: plaintext; }
mark { border-radius: 3px; color: inherit; }
mark.first { background: var(--first); }
mark.second { background: var(--second); }
#ground { margin-bottom: 20px; }
details { margin-bottom: 8px; padding: 8px 16px; border: 1px solid var(--line); border-radius: 8px; }
summary { cursor: pointer; }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 36px; }
table { width: 100%; margin-bottom: 12px; border-spacing: 0 2px; table-layout: fixed; }
td { padding: 2px 8px; vertical-align: top; }
td p { margin: 0; unicode-bidi: plaintext; }
.sign { width: 28px; text-align: center; }
.sign, .markup, tr.same { color: var(--faint); }
.heading { font-weight: 600; }
.code, .markup { font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; }
.own { background: var(--shade); box-shadow: inset 3px 0 var(--accent); }
.conflict .sign { color: var(--error); font-weight: 600; }
.more { align-self: start; padding: 2px 0; border: 0; color: var(--accent); font-size: 13px; text-align: left; }
@media (max-width: 760px) { #columns { display: block; } nav { position: static; max-height: 35vh; padding-right: 24px; } }
`;
