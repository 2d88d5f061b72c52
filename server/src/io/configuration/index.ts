export { ignoresPhrase, zoneOf } from "./apply";
export { CONFIGURATION_FILE, DEFAULT_CONFIGURATION } from "./defaults";
export { loadConfiguration } from "./load";
export { parseConfiguration } from "./parse";
export type { Configuration, ConfigurationProblem, LoadedConfiguration, Severity } from "./types";
