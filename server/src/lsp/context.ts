import type { Connection } from "vscode-languageserver/node";
import type { ClientAbilities } from "./abilities";
import type { Buffers } from "./buffers";
import type { Projects } from "./projects";
import type { Settings } from "./settings";
import type { Uris } from "./uris";

/** What every feature works with. */
export interface Context {
  readonly connection: Connection;
  readonly client: ClientAbilities;
  readonly uris: Uris;
  readonly buffers: Buffers;
  readonly projects: Projects;
  readonly settings: Settings;
}
