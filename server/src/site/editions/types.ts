/** A version or a translation of the docs, other than the one that is being written. */
export interface Edition {
  /** A folder or a page, from the root, with forward slashes. */
  readonly path: string;
  /** A `snapshot` is a version that the site's generator has copied and put away. */
  readonly kind: "translation" | "version" | "snapshot";
  /** Its locale or version. Editions of one name are compared with each other. */
  readonly name: string;
}
