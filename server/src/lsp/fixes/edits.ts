// Gives titles to the fixes that edit a page.
import { isWithheld, MOST_TWINS_OFFERED, type Outcome } from "../../edits";
import { breathe } from "../../io/pace";
import { nameOf } from "../places";
import { counted } from "../protocol";
import { pathBelow } from "../uris";
import type { FileEdit, Fix, FixMaker } from "./fix";

function fixOf(title: string, outcome: Outcome | undefined): Fix[] {
  if (!outcome) return [];
  return [isWithheld(outcome) ? { title, withheld: outcome } : { title, edits: outcome }];
}

/** A writer who takes the twin's words means to have a copy, so it is kept, and watched from then on. */
export const wordingFixes: FixMaker = (_context, { project, snapshot }, { finding, here }, offers) =>
  offers.wordings(finding, here).flatMap(({ twin, outcome }) => {
    const title = `Use the wording of ${nameOf(snapshot.workspace.root, twin, here.file)}`;
    if (isWithheld(outcome) || !project.layout.canStore) return fixOf(title, outcome);
    return { title: `${title}, and keep both`, edits: outcome, keeps: twin.sentences.map(({ text }) => text) };
  });

export const linkFixes: FixMaker = (_context, { snapshot }, { finding, here }, offers) =>
  offers.links(finding, here).flatMap(({ twin, title, outcome }) => {
    const path = twin.file === here.file ? [] : [pathBelow(snapshot.workspace.root, twin.file)];
    const place = [...(title ? [`“${title}”`] : []), ...path].join(" in ");
    return fixOf(`Replace with a link to ${place || "the twin"}`, outcome);
  });

export const ignoreFixes: FixMaker = (_context, _view, { here }, offers) => [
  ...fixOf("Ignore here", offers.ignoreHere(here)),
  ...fixOf("Ignore in this file", offers.ignoreFile(here)),
];

export const carryFixes: FixMaker = async (_context, { snapshot }, { finding, here }, offers) => {
  if (finding.kind !== "stale") return [];
  const edited = here.role === "edited" ? here : finding.occurrences[0]!;
  const verb = finding.quietReason === "typo" ? "Correct the typo" : "Make the same change";
  const [own, withheld, acrossFiles]: [Fix[], Fix[], FileEdit[]] = [[], [], []];
  let twins = 0;
  // A copy that was changed in another way can take this change in place of its own.
  const others = finding.occurrences.filter(
    ({ role, spot }) => role !== "edited" || (here === edited && spot!.wording !== here.spot!.wording),
  );
  for (const twin of others.filter(({ verbatim }) => verbatim !== false)) {
    await breathe();
    const outcome = offers.carried(edited, twin);
    if (twin === here) own.push(...fixOf(`${verb} here`, outcome));
    else if (isWithheld(outcome))
      withheld.push(...fixOf(`${verb} in ${nameOf(snapshot.workspace.root, twin, here.file)}`, outcome));
    if (isWithheld(outcome)) continue;
    acrossFiles.push(...outcome.map((edit) => ({ ...edit, file: twin.file })));
    twins++;
  }
  const hasOthers = twins > own.filter((fix) => "edits" in fix).length;
  const left = others.length - twins;
  const rest = left > 0 ? ` (${left} more ${left === 1 ? "needs" : "need"} editing by hand)` : "";
  const all = hasOthers ? [{ title: `${verb} in ${counted(twins, "verbatim twin")}${rest}`, acrossFiles }] : [];
  return [...own, ...all, ...withheld.slice(0, MOST_TWINS_OFFERED)];
};
