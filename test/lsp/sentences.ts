export const S = "Restart the agent after you edit its settings file.";
export const T = "Backups are kept for thirty days and then removed.";
export const U = "Every invoice lists the taxes that apply in your country.";
/** S in other words: a clear case for any model. */
export const S_REWORDED = "After you edit its settings file, restart the agent.";

/** A labels file that makes a pair a duplicate, whatever the model thinks of it. */
export function labelledSame(a: string, b: string) {
  return { ".sayonce/labels.pairs": `a\tb\tlabel\n${a}\t${b}\tsame\n` };
}
