import { byKind } from "../../rules";
import type { Configuration } from "./types";

export const CONFIGURATION_FILE = ".sayonce.json";

export const DEFAULT_CONFIGURATION: Configuration = {
  include: [],
  exclude: [],
  sensitivity: "normal",
  minimumWords: 5,
  severity: byKind(({ severity }) => severity),
  ignorePhrases: [],
};
