// Judging is dear, and few candidates are matches. The margins were set on the development pool.

/** Two sentences of equal length that name the same code have this much in hand. */
const SLACK = 0.08;
const PER_LOG_LENGTH_RATIO = 0.2;
const PER_UNSHARED_CODE = 0.04;

function countCodeMissingFrom(other: string, text: string): number {
  let missing = 0;
  for (let open = text.indexOf("`"), close; open >= 0; open = text.indexOf("`", close + 1)) {
    if ((close = text.indexOf("`", open + 1)) < 0) break;
    if (!other.includes(text.slice(open + 1, close))) missing++;
  }
  return missing;
}

/** The more two texts differ in length and in inline code, the further above `floor` their cosine must be. */
export function isWorthJudging(a: string, b: string, cosine: number, floor: number): boolean {
  const ratio = Math.max(a.length, b.length) / Math.min(a.length, b.length);
  const spare = cosine - floor + SLACK - PER_LOG_LENGTH_RATIO * Math.log(ratio);
  return spare >= 0 && spare >= PER_UNSHARED_CODE * (countCodeMissingFrom(a, b) + countCodeMissingFrom(b, a));
}
