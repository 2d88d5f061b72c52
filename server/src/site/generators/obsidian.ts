import { join } from "node:path";
import { isPlain } from "../anchors";
import { pathFrom } from "../paths";
import type { Detector } from "../types";

/** Obsidian warns that a link may not hold these. */
const UNSAFE = /[#|^:[\]]|%%/;

/** A vault links to a note by its path, and to a heading by its words. */
export const obsidian: Detector = (folder, file, around) => {
  if (!/\.md$/.test(file) || !around.exists(join(folder, ".obsidian"))) return undefined;
  return {
    generator: "obsidian",
    folder,
    publishes: (page) => !/(?:^|\/)\./.test(pathFrom(folder, page.file)),
    addressOf(from, to, title) {
      const note = from.file === to.file ? "" : pathFrom(folder, to.file).replace(/\.md$/, "");
      const isFirst = to.titles.find(({ text }) => text.toLowerCase() === title?.text.toLowerCase()) === title;
      if (UNSAFE.test(note) || (title && (UNSAFE.test(title.text) || !isFirst || !isPlain(to, title))))
        return undefined;
      return { form: "wiki", target: title ? `${note}#${title.text}` : note };
    },
  };
};
