import type { Directive } from "./types";

/** The directive that a comment's text starts with. A reason may follow it. */
export function directiveIn(comment: string): Directive | undefined {
  return /^[\s*-]*(sayonce-(?:ignore-next|ignore-previous|disable-file|disable|enable))(?!\w|-\w)/.exec(
    comment,
  )?.[1] as Directive | undefined;
}
