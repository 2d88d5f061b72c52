const INVISIBLE = "\\u00ad\\u200b\\u200e\\u200f\\u2060";
const GAP = `[\\s${INVISIBLE}]`;
const UNUSUAL_GAP = new RegExp(`${GAP}{2,}|[^\\S ]|[${INVISIBLE}]`, "g");
const UNSPACED_SCRIPT = /[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]/;
/** The stretches that normalise independently: a gap, or a character with its marks or Hangul vowels and finals. */
const CLUSTER = new RegExp(`(${GAP}+)|[^](?:\\p{M}|[\\u1160-\\u11ff])*`, "gu");

function normaliseGap(gap: string, offset: number, text: string): string {
  if (!/\s/.test(gap)) return "";
  // Chinese and Japanese wrap between any two characters, so a line end there is no space.
  const wrapsUnspaced =
    gap.includes("\n") &&
    UNSPACED_SCRIPT.test(text.charAt(offset - 1)) &&
    UNSPACED_SCRIPT.test(text.charAt(offset + gap.length));
  return wrapsUnspaced ? "" : " ";
}

function normaliseCharacters(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .normalize("NFC")
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[“”„‟]/g, '"');
}

/** Single spaces, straight quotes and NFC. */
export function normalise(raw: string): string {
  return normaliseCharacters(raw.replace(UNUSUAL_GAP, normaliseGap));
}

/** For each code unit of `normalise(raw)`, where the stretch of `raw` that it comes from starts and ends. */
export function originsOf(raw: string): { starts: number[]; ends: number[] } {
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { 0: cluster, 1: gap, index } of raw.matchAll(CLUSTER)) {
    const { length } = gap ? normaliseGap(gap, index, raw) : normaliseCharacters(cluster);
    for (let unit = 0; unit < length; unit++) {
      starts.push(index);
      ends.push(index + cluster.length);
    }
  }
  return { starts, ends };
}
