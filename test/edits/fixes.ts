// Asks for edits as the server does, of pages and configurations that are only in memory.
import { dirname, join, resolve } from "node:path";
import { applyEdits, isWithheld, Offers } from "../../server/src/edits";
import { formatOf, readProse } from "../../server/src/prose";
import { docsOf } from "../support/sources";

export const S = "Restart the agent after you edit its settings file.";
export const R = "After you edit its settings file, restart the agent.";
export const T = "Backups are kept for thirty days and then removed.";
export const U = "The scheduler assigns each job to the least busy machine.";

export const ROOT = resolve("/repository");
type Files = Record<string, string>;

/** The place of a page's finding is between « and », or else it is the sentence about the agent. */
export function open(files: Files) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [join(ROOT, name), text.replace(/[«»]/g, "")]));
  const docs = new Map();
  const places = [];
  for (const [name, marked] of Object.entries(files)) {
    const [file, format] = [join(ROOT, name), formatOf(name)];
    if (!format) continue;
    const source = texts.get(file)!;
    docs.set(file, { file, format, source });
    const all = readProse(source, format).sentences;
    const own = marked.includes("«")
      ? [all.filter(({ start, end }) => end > marked.indexOf("«") && start < marked.indexOf("»") - 1)]
      : all.filter(({ text }) => text.includes("agent")).map((sentence) => [sentence]);
    places.push(
      ...own.map((sentences) => ({
        file,
        start: sentences[0].start,
        end: Math.max(...sentences.map(({ end }) => end)),
        sentences,
      })),
    );
  }
  const holds = (path: string, file: string) => file === path || (file !== dirname(file) && holds(path, dirname(file)));
  const disk = {
    read: (path) => texts.get(path),
    exists: (path) => [...texts.keys()].some((file) => holds(path, file)),
  };
  /** The edited page, or why there is no edit. */
  const result = ({ file }, outcome) =>
    outcome && (isWithheld(outcome) ? `withheld: ${outcome}` : applyEdits(texts.get(file)!, outcome));
  return { offers: new Offers(ROOT, docsOf(docs.values()), disk), places, result };
}

function atFirstPlace(ask) {
  return (files: Files, kind = "paraphrase"): string | undefined => {
    const { offers, places, result } = open(files);
    return result(places[0], ask(offers, { kind, occurrences: places }, places[0]));
  };
}

export const linked = atFirstPlace((offers, finding, here) => offers.links(finding, here)[0]?.outcome);
export const reworded = atFirstPlace((offers, finding, here) => offers.wordings(finding, here)[0]?.outcome);
export const ignored = atFirstPlace((offers, _finding, here) => offers.ignoreHere(here));
export const ignoredFile = atFirstPlace((offers, _finding, here) => offers.ignoreFile(here));

/** The second page, after the change that made the first of `previousText`. */
export function carried(previousText: string, files: Files): string {
  const { offers, places, result } = open(files);
  const [edited, twin] = places;
  return result(twin, offers.carried({ ...edited, previousText }, { ...twin, spot: { start: twin.end } }));
}
