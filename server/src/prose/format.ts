import type { ProseBuilder } from "./builder";
import type { Source } from "./plain-source";

/** What a format's folder exports. The build writes its names into the extension's manifest and the hooks. */
export interface FormatDefinition {
  /** In lower case, without the dot. A hidden file such as `.cursorrules` is all extension. */
  readonly extensions: readonly string[];
  /** The ids that editors give to its language. */
  readonly languages: readonly string[];
  readonly read: (text: string, builder: ProseBuilder) => void;
  /** Writes a comment that no build of the page shows. */
  readonly comment?: (text: string) => string;
  /** For a format that keeps its text inside another syntax. */
  readonly wrapper?: {
    open(source: string): Source;
    /** The Markdown that a slice of the source stands for. */
    unwrap(slice: string): string;
    /** The source with spaces for what is bulky and never read. */
    lighten(source: string): string;
  };
}
