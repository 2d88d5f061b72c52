import { scanHtml } from "./html";
import { matched, type MarkdownSource, type Markup } from "./markup";
import { endOfCalloutTitle, scanBlockId, scanComment } from "./obsidian";
import { scanTemplate } from "./templates";

const DOCFX_INCLUDE = /\[!(?:include|code)[\w+#-]{0,30} ?\[[^\]\n]{0,300}\]\(([^)\n]{0,500})\) ?\]/diy;
const DOCFX_CODE = /<xref:([^\s<>?]{1,500})[^\s<>]{0,100}>|:::no-loc text="([^"\n]{0,300})":::/dy;
const DOCFX_IMAGE = /:::image [^\n]{0,1000}?:::/y;
const ALERT = /\[![A-Za-z][\w-]{1,30}(?:[ |][^\]\n]{0,500})?\][+-]?(?![([])/y;
const FOOTNOTE_REFERENCE = /\[\^[^\s\]]{1,100}\]/y;

function alertAt(text: string, start: number): Markup | undefined {
  const alert = matched("edge", ALERT, text, start);
  return alert && { ...alert, end: endOfCalloutTitle(text, alert), box: "alert" };
}

function scan(source: MarkdownSource, start: number): Markup | undefined {
  const { text } = source;
  switch (text[start]) {
    case "{":
      return scanTemplate(source, start);
    case "<":
      return scanTemplate(source, start) ?? matched("inlineCode", DOCFX_CODE, text, start) ?? scanHtml(source, start);
    case "[":
      return (
        matched("embed", DOCFX_INCLUDE, text, start) ??
        alertAt(text, start) ??
        matched("close", FOOTNOTE_REFERENCE, text, start)
      );
    case ":":
      return matched("inlineCode", DOCFX_CODE, text, start) ?? matched("silent", DOCFX_IMAGE, text, start);
    case "%":
      return scanComment(source, start);
    case "^":
      return scanBlockId(text, start);
    default:
      return undefined;
  }
}

/** Reads the syntax at `start` that is not Markdown's own, provided that it ends by `limit`. */
export function scanMarkup(source: MarkdownSource, start: number, limit: number): Markup | undefined {
  const markup = source.scan?.(source, start) ?? scan(source, start);
  return markup && markup.end <= limit ? markup : undefined;
}
