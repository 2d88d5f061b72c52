import { dirname, join } from "node:path";
import { pathFrom } from "../paths";
import type { PartialsFinder } from "./types";

const FOLDER = "_includes";

export const sphinx: PartialsFinder = (page, sites) => {
  const site = sites.siteOf(page);
  const isMyst = page.format === "markdown";
  const extension = isMyst ? ".md" : ".rst";
  // Without its configuration, the folder at which a slash starts is only a guess.
  const isRootKnown = sites.exists(join(site.folder, "conf.py"));
  const folder = join(isRootKnown ? site.folder : dirname(page.file), FOLDER);
  if (isMyst && !site.publishes(page)) return undefined;
  return {
    folder,
    extension,
    form: "block",
    hasRootLinks: isRootKnown,
    setting: site.publishes({ ...page, file: join(folder, `a${extension}`) })
      ? `In conf.py, add "${FOLDER}" to exclude_patterns, or the file becomes a page too.`
      : undefined,
    directive(file, from) {
      // Sphinx follows a relative path from the outermost page.
      if (!isRootKnown && sites.includersOf(from.file).length > 0) return undefined;
      const path = isRootKnown ? `/${pathFrom(site.folder, file)}` : pathFrom(dirname(from.file), file);
      return isMyst ? `\`\`\`{include} ${path}\n\`\`\`` : `.. include:: ${path}`;
    },
  };
};
