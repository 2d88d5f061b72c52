import type { SectionName, SectionSide } from "./types";

type Counts = Pick<SectionSide, "statements" | "same" | "partly" | "disagreeing">;

/** "12 of the 15 statements here are also there, 3 of them in part; 2 disagree" */
export function sharedIn({ statements, same, partly, disagreeing }: Counts): string {
  const shared = same + partly;
  const count = shared === statements ? `All ${statements}` : `${shared} of the ${statements}`;
  const inPart = partly === 0 ? "" : partly === shared ? " in part" : `, ${partly} of them in part`;
  const dispute = disagreeing === 0 ? "" : `; ${disagreeing} ${disagreeing === 1 ? "disagrees" : "disagree"}`;
  return `${count} statements here ${shared === 1 ? "is" : "are"} also there${inPart}${dispute}`;
}

/** What to call a side, beside its file's name. */
export function captionOf({ scope, title }: Pick<SectionName, "scope" | "title">): string {
  if (scope === "page") return "the whole page";
  if (scope === "section") return `“${title}”`;
  return title ? `the opening of “${title}”` : "the opening";
}
