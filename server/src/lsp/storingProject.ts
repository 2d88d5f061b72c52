import { InputError } from "../errors";
import type { Context } from "./context";
import type { Project } from "./project";
import type { RootParams } from "./protocol";

/** The project that a request names, if it has a folder to keep labels and models in. */
export async function storingProject({ projects, uris }: Context, { uri }: RootParams): Promise<Project> {
  const project = await projects.nearest(uri && uris.fileOf(uri));
  if (!project.layout.canStore) throw new InputError("Open a folder of docs first: labels and models are kept in it.");
  return project;
}
