import { readProse, type Format } from "../../server/src/prose";

export const S = "Restart the agent after you edit its settings file.";
export const T = "Backups are kept for thirty days and then removed.";

export const lines = (...parts: string[]) => parts.join("\n");

export const texts = (source: string, format: Format = "markdown") =>
  readProse(source, format).sentences.map(({ text }) => text);

export const slices = (source: string, format: Format = "markdown") =>
  readProse(source, format).sentences.map(({ start, end }) => source.slice(start, end));

/** For each sentence, its set and option as "set.option", or "" outside any. */
export const options = (source: string, format: Format = "markdown") =>
  readProse(source, format).sentences.map(({ alternative }) =>
    alternative ? `${alternative.set}.${alternative.option}` : "",
  );

export const outline = (source: string, format: Format = "markdown") =>
  readProse(source, format).sections.map(({ level, title, anchor }) => `${level} ${title} #${anchor}`);
