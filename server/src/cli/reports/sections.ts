// The pairs of sections that cover the same ground, as the text reports give them.
import { captionOf, sharedIn } from "../../report/sections/phrases";
import type { SectionPair, SectionSide } from "../../report/sections/types";
import { colours, printable, shownPath } from "../output";
import { countsByLabel, shortId } from "./phrases";

const MOST_IDS = 4;

export function placeOf({ file, range }: SectionSide): string {
  return `${shownPath(file)}:${range.start.line + 1}`;
}

/** "1 drift, 2 exact" */
export function kindsUnder({ findings }: SectionPair): string {
  return countsByLabel(findings)
    .map(([label, count]) => `${count} ${label}`)
    .join(", ");
}

export function sectionPairLines(pair: SectionPair): string[] {
  const [{ sides, findings }, words] = [pair, ["here: ", "there:"]];
  const ids = [...findings.slice(0, MOST_IDS).map(shortId), ...(findings.length > MOST_IDS ? ["..."] : [])];
  return [
    `  ${sharedIn(sides[0])}`,
    ...sides.map(
      (side, at) => `    ${words[at]} ${colours.cyan(printable(placeOf(side)))} ${printable(captionOf(side))}`,
    ),
    colours.dim(`    ${kindsUnder(pair)} [${ids.join(" ")}]`),
  ];
}
