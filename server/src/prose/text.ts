import type { ProseBuilder } from "./builder";

export function readText(text: string, builder: ProseBuilder): void {
  for (const { 0: paragraph, index } of text.matchAll(/\S.*(?:\n[ \t]*\S.*)*/g)) {
    builder.inline.add(paragraph, index);
    builder.endBlock();
  }
}
