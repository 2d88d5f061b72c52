import { InputError } from "../errors";
import { ProseLimitError } from "./limits";
import { readProse } from "./read";
import type { Format } from "./formats";

/** The sentences of a text that a user typed or selected. One with no prose, such as a heading, counts whole. */
export function sentencesOf(text: string, format: Format): string[] {
  try {
    const { sentences } = readProse(text, format);
    if (sentences.length > 0) return sentences.map((sentence) => sentence.text);
  } catch (error) {
    if (error instanceof ProseLimitError) throw new InputError(`Cannot read the text: ${error.message}`);
    throw error;
  }
  const whole = text.replace(/\s+/g, " ").trim();
  return whole === "" ? [] : [whole];
}
