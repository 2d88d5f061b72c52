// What a writer may ask for all the copies of a repetition. The editor's client reads this too, so it imports nothing.

/** An include takes the place of all the copies, or the others link to one, or they take its words. */
export const REMEDIES = ["extract", "link", "align"] as const;
export type Remedy = (typeof REMEDIES)[number];

/** Every generator takes a file of such a name without quotes or escapes. */
export const INCLUDE_NAME = /^[a-z\d][\w-]{0,79}$/i;
