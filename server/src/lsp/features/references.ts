import type { Context } from "../context";
import { View } from "../places";
import { atSpot } from "../spots";

/** A sentence's references are its twins, quiet ones included: whoever changes it wants to know of them all. */
export function registerReferences(context: Context): void {
  context.connection.onReferences(({ textDocument, position, context: { includeDeclaration } }) => {
    const view = View.of(context, textDocument.uri);
    if (!view) return null;
    const matches = view.matches({ start: position, end: position }, { quiet: true });
    const places = [...(includeDeclaration ? matches.slice(0, 1).map(({ here }) => here) : [])];
    places.push(...matches.flatMap(({ twins }) => twins));
    const distinct = new Map(places.map(atSpot).map((place) => [`${place.start} ${place.file}`, place]));
    return [...distinct.values()].map((place) => {
      const range = place.file === view.buffer.file && view.rangeOf(place);
      return range ? { uri: view.uri, range } : context.uris.locationOf(place.file, place.range);
    });
  });
}
