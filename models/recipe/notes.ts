// Moves labelled pairs into short notes. The training sites have hardly any, and a writer's first try is one.
import type { Heading } from "../../server/src/index/page";
import { isItem, textAt } from "../../server/src/index/places";
import type { Copy } from "../../server/src/rules/features";
import type { Random } from "../../server/src/train/random";
import type { Site } from "./sites";

/** `others` lend the notes their names, titles and further sentences. Gives nothing if a sentence does not survive. */
export function moveToNotes(pair: readonly Copy[], others: readonly Copy[], site: Site, random: Random): Copy[] {
  const sometimes = (make: () => string): string[] => random.pick([[], [make()]]);
  const shared = [sometimes(() => textAt(random.pick(others))), sometimes(() => textAt(random.pick(others)))];
  const [isCopied, gap] = [random.pick([true, false, false]), random.pick([" ", "\n\n"])];
  const sectionWith = (place: Copy): string => {
    const { page } = random.pick([place, random.pick(others)]);
    const [before, after] = shared.map((own) => (isCopied ? own : sometimes(() => textAt(random.pick(others)))));
    const title = sometimes(() => `# ${page.headings[0]?.title ?? "Notes"}\n\n`);
    return `${title.join("")}${[...before!, textAt(place), ...after!].join(gap)}\n`;
  };
  const noteWith = (...places: Copy[]): Copy[] => {
    const name = `${random.pick(["", "", "docs/"])}note${site.pages.size}.md`;
    return site.pageWith(name, places.map(sectionWith).join("\n"), places.map(textAt));
  };
  const [a, b] = random.shuffled(pair) as [Copy, Copy];
  const apart = (): Copy[] => [...noteWith(a), ...noteWith(b)];
  const moved = random.pick([apart, apart, () => noteWith(a, b), () => [a, ...noteWith(b)]])();
  // That a site has many copies of a formula says nothing of a few notes.
  const copies = a.copies > 1 ? random.pick([2, 2, 3, 4, 6, 10]) : 1;
  return moved.length === 2 ? moved.map((place) => ({ ...place, copies })) : [];
}

/** A page's two sentences with nothing but the headings and terms that they stand under, so that any label holds. */
export function cutDown(pair: readonly Copy[], site: Site): Copy[] {
  const written = new Set<Heading>();
  const blocks = pair
    .toSorted((a, b) => a.index - b.index)
    .flatMap((place) => {
      const { page, index } = place;
      const headings = page.headingsAt(index).filter((heading) => !written.has(heading) && written.add(heading));
      const lines = headings
        .reverse()
        .map(({ level, title, isCode }) => `${"#".repeat(level)} ${isCode ? `\`${title}\`` : title}`);
      let first = index;
      while (isItem(place) && page.inOneBlock(first - 1, index)) first--;
      const item = first < index ? `- ${page.textAt(first)} ` : "- ";
      return [...lines, (isItem(place) ? item : "") + textAt(place)];
    });
  const moved = site.pageWith(`note${site.pages.size}.md`, blocks.join("\n\n"), pair.map(textAt));
  return moved.length === 2 ? moved.map((place) => ({ ...place, copies: pair[0]!.copies })) : [];
}
