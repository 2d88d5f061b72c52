const EXTENSIONS =
  "tex rnw rd typ org html htm xhtml dita docbook dbk texi texinfo pod rdoc textile wiki mediawiki creole dj docx doc odt rtf";
/** A template of a page, such as `a.md.erb`, has both its extensions. */
const OTHER_FORMAT = new RegExp(
  String.raw`.(\.(?:${EXTENSIONS.replaceAll(" ", "|")}|(?:md|rst|adoc)\.(?:erb|j2|jinja2?|njk|liquid|hbs|te?mpl|tpl|in)))$`,
  "i",
);
const WITHOUT_EXTENSION = /^(?:README|INSTALL|CONTRIBUTING|HACKING|FAQ|MANUAL|USAGE)$/;

/** The kind of a file that looks like docs in a format that is not read: its extension, or its name if it has none. */
export function otherFormatOf(name: string): string | undefined {
  return OTHER_FORMAT.exec(name)?.[1]!.toLowerCase() ?? WITHOUT_EXTENSION.exec(name)?.[0];
}
