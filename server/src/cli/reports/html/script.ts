import type { FilePair } from "../filePairs";
import type { PageData, PageFinding, PagePiece, PageRow, PageSections, PageVersion } from "./data";

/** Runs in the browser. Its source is copied into the page, so it may use nothing from outside its own body. */
export function runPage(): void {
  const PAGE = 50;
  const MOST_LINES = 6;
  const FIRST_SECTIONS = 5;
  const byId = (id: string): HTMLElement => document.getElementById(id)!;
  const { labels, pairs, findings, sections, relations } = JSON.parse(byId("data").textContent) as PageData;
  const search = byId("search") as HTMLInputElement;
  const number = (count: number): string => count.toLocaleString("en-US");
  const searched = findings.map(({ id, headline, versions }) => {
    const texts = versions.flatMap(({ places, sentences }) => [...places, ...sentences.map((one) => one.join(""))]);
    return [id, headline, ...texts].join("\n").toLowerCase();
  });
  const chosenLabels = new Set<string>();
  let chosenPair: FilePair | undefined;

  /** Strings become text nodes: nothing from the docs is ever parsed as HTML. */
  function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function button(
    className: string,
    onClick: (self: HTMLElement) => void,
    ...children: (Node | string)[]
  ): HTMLElement {
    const made = element("button", className, ...children);
    made.addEventListener("click", () => onClick(made));
    return made;
  }

  /** Draws only the first items and a button for more, which keeps a large report quick. */
  function paged<Item>(items: readonly Item[], draw: (item: Item) => Node, size: number): Node[] {
    const rest = items.slice(size);
    const showMore = (self: HTMLElement): void => self.replaceWith(...paged(rest, draw, Math.max(size, PAGE)));
    const more = rest.length > 0 ? [button("more", showMore, `Show more (${number(rest.length)} left)`)] : [];
    return [...items.slice(0, size).map(draw), ...more];
  }

  /** Every second piece is marked. Backticks enclose code, which a mark may cut through. */
  function drawSentence(pieces: readonly string[], side: string): HTMLElement {
    let isCode = false;
    const nodes = pieces.flatMap((piece, at) => {
      const parts = piece.split("`").map((part, index) => {
        if (index > 0) isCode = !isCode;
        return isCode && part ? element("code", "", part) : part;
      });
      return at % 2 === 1 ? element("mark", side, ...parts) : parts;
    });
    return element("p", "", ...nodes);
  }

  function drawVersion({ places, caption, side, sentences }: PageVersion): Node {
    const differs = sentences.some((pieces) => pieces.length > 1);
    return element(
      "div",
      "version",
      ...paged(places, (place) => element("div", "place", place), MOST_LINES),
      ...(caption ? [element("div", "caption", `${caption}:`)] : []),
      element(
        "blockquote",
        "",
        ...paged(sentences, (one) => drawSentence(one, side), differs ? sentences.length : MOST_LINES),
      ),
    );
  }

  function drawFinding({ id, label, severity, headline, advice, versions }: PageFinding): Node {
    return element(
      "article",
      "",
      element("h3", "", element("span", `label ${severity}`, label), " ", headline, element("span", "id", id)),
      ...(advice ? [element("p", "", `${advice}. An example:`)] : []),
      element("div", "versions", ...paged(versions, drawVersion, MOST_LINES)),
    );
  }

  function drawPiece(piece: PagePiece | null | undefined, side: string): Node {
    if (!piece) return element("td", "");
    const text = piece.type === "statement" ? drawSentence(piece.stretches, side) : piece.stretches.join("");
    const note = piece.hasOwnLink ? [element("small", "", "has a link that the other lacks")] : [];
    return element("td", piece.type + (piece.isOwn ? " own" : ""), text, ...note);
  }

  function drawRow({ relation, pieces: [a, b] }: PageRow): Node {
    const { sign = "", name = "" } = relation ? relations[relation] : {};
    const between = Object.assign(element("td", "sign", sign), { title: name });
    return element("tr", relation ?? "", drawPiece(a, "first"), between, drawPiece(b, "second"));
  }

  function drawSections({ headline, sides, findings: own, rows }: PageSections): Node {
    const names = sides.map(({ place, caption }) => element("div", "", element("span", "place", place), ` ${caption}`));
    const made = element(
      "details",
      "",
      element("summary", "", element("b", "", headline), element("div", "sides", ...names)),
    );
    const drawInside = (): void => {
      const legend = element("small", "", "Shaded text has no counterpart that the check found.");
      if (rows) made.append(legend, element("table", "", ...rows.map(drawRow)));
      made.append(...paged(own, (index) => drawFinding(findings[index]!), PAGE));
    };
    made.addEventListener("toggle", drawInside, { once: true });
    return made;
  }

  function drawGround(shown: ReadonlySet<number>): void {
    const isChosen = ({ file }: PageSections["sides"][number]): boolean => chosenPair?.files.includes(file) ?? true;
    const wanted = sections.filter((pair) => pair.sides.every(isChosen) && pair.findings.some((one) => shown.has(one)));
    byId("ground").hidden = wanted.length === 0;
    byId("groundCount").textContent = `${number(wanted.length)} of ${number(sections.length)}`;
    byId("sections").replaceChildren(...paged(wanted, drawSections, FIRST_SECTIONS));
  }

  function drawPair(pair: FilePair, count: number, most: number): Node {
    const [a, b] = pair.files;
    const choose = (self: HTMLElement): void => {
      chosenPair = chosenPair === pair ? undefined : pair;
      for (const other of byId("pairs").querySelectorAll(".pair")) other.ariaPressed = "false";
      self.ariaPressed = String(chosenPair === pair);
      drawFindings();
    };
    const folder = /^(.*\/).*\0\1/s.exec(`${a}\0${b}`)?.[1] ?? "";
    const lines = [a.slice(folder.length), a === b ? "and itself" : b.slice(folder.length)];
    const names = element(
      "span",
      "",
      element("small", "", folder),
      ...lines.map((line) => element("div", "place", line)),
    );
    const made = button("pair", choose, element("b", "", number(count)), names);
    made.ariaPressed = String(chosenPair === pair);
    made.style.setProperty("--share", `${(100 * count) / most}%`);
    return made;
  }

  function matcher(): (index: number) => boolean {
    const words = search.value.toLowerCase().split(/\s+/);
    return (index) =>
      (chosenLabels.size === 0 || chosenLabels.has(findings[index]!.label)) &&
      words.every((word) => searched[index]!.includes(word));
  }

  function drawEmpty(): Node {
    if (findings.length === 0) return element("p", "empty", "Nothing to report.");
    const clear = (): void => {
      [search.value, chosenPair] = ["", undefined];
      chosenLabels.clear();
      for (const label of byId("labels").children) label.ariaPressed = "false";
      draw();
    };
    return element("p", "empty", "No finding matches the filters. ", button("", clear, "Clear the filters"));
  }

  function drawFindings(): void {
    const shown = [...new Set(chosenPair?.shares.map(([finding]) => finding) ?? findings.keys())].filter(matcher());
    drawGround(new Set(shown));
    const where = chosenPair ? ` in ${[...new Set(chosenPair.files)].join(" and ")}` : "";
    byId("count").textContent = `${number(shown.length)} of ${number(findings.length)}${where}`;
    byId("findings").replaceChildren(...paged(shown, (index) => drawFinding(findings[index]!), PAGE));
    if (shown.length === 0) byId("findings").append(drawEmpty());
    scrollTo(0, 0);
  }

  function draw(): void {
    const matches = matcher();
    const counted = pairs.map((pair) => {
      const sentences = new Set<number>();
      for (const [finding, start, end] of pair.shares) {
        if (matches(finding)) for (let at = start; at < end; at++) sentences.add(at);
      }
      return { pair, count: sentences.size };
    });
    const shown = counted
      .filter(({ pair, count }) => count > 0 || pair === chosenPair)
      .sort((a, b) => b.count - a.count);
    byId("pairs").replaceChildren(
      ...paged(shown, ({ pair, count }) => drawPair(pair, count, shown[0]!.count || 1), PAGE),
    );
    if (shown.length === 0) byId("pairs").append(element("p", "empty", "None."));
    drawFindings();
  }

  for (const [label, count] of labels) {
    const toggle = (self: HTMLElement): void => {
      if (!chosenLabels.delete(label)) chosenLabels.add(label);
      self.ariaPressed = String(chosenLabels.has(label));
      draw();
    };
    byId("labels").append(Object.assign(button("", toggle, `${label} ${number(count)}`), { ariaPressed: "false" }));
  }
  search.addEventListener("input", draw);
  draw();
}
