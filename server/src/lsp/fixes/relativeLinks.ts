// Keeps links working in text that is copied from one file to another.
import { parser } from "@lezer/markdown";
import { dirname, posix, relative, sep } from "node:path";
import type { Document } from "../../engine/types";
import { isOnDisk } from "../uris";
import type { Edit } from "./fix";

type Source = Pick<Document, "file" | "format" | "source">;

/** A scheme, a path from the site's root, or a template that fills in the start. */
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[/{$])/i;

export function relativePath(fromFile: string, toFile: string): string {
  return relative(dirname(fromFile), toFile).replaceAll(sep, "/");
}

export function relativeUrl(fromFile: string, toFile: string): string {
  return relativePath(fromFile, toFile).replace(/[\s%#?()<>[\]|]/g, (found) =>
    "()".includes(found) ? `%${found.charCodeAt(0).toString(16)}` : encodeURIComponent(found),
  );
}

function rebase(target: string, from: Source, to: Source): string {
  if (NOT_RELATIVE.test(target) || from.file === to.file || !isOnDisk(from.file) || !isOnDisk(to.file)) return target;
  const origin = relativeUrl(to.file, from.file);
  if (target.startsWith("#")) return origin + target;
  if (dirname(from.file) === dirname(to.file)) return target;
  const [, path, rest] = /^([^?#]*)(.*)$/s.exec(target)!;
  // Going by way of the file's own folder cancels a step out of it and back in.
  const folder = dirname(to.file).replaceAll(sep, "/");
  const absolute = posix.join("/", folder, posix.dirname(origin), path!);
  const shortest = posix.relative(posix.join("/", folder), absolute) || ".";
  return shortest + (path!.endsWith("/") ? "/" : "") + rest!;
}

function labelKey(label: string): string {
  return label.slice(1, -1).trim().replace(/\s+/g, " ").toLowerCase();
}

/** The targets of reference-style links, by label. The first definition wins. */
function definitionsIn(source: string): Map<string, string> {
  const found = [...source.matchAll(/^ {0,3}(\[[^\]^][^\]]*\]):\s*(<[^>]*>|\S+)/gm)].reverse();
  return new Map(found.map(([, label, target]) => [labelKey(label!), target!]));
}

function markdownEdits(text: string, from: Source, to: Source): Edit[] {
  const move = (target: string): string =>
    target.replace(
      /^(<?)(.*?)(>?)$/s,
      (_all, open: string, url: string, close: string) => open + rebase(url, from, to) + close,
    );
  const edits: Edit[] = [];
  parser.parse(text).iterate({
    enter({ name, node, from: start, to: end }) {
      if (name === "HTMLTag") {
        const attribute = /(?<=\s(?:href|src)=["'])[^"']+/g;
        edits.push({ start, end, newText: text.slice(start, end).replace(attribute, move) });
      }
      if (name !== "Link" && name !== "Image") return;
      const url = node.getChild("URL");
      if (url) return void edits.push({ start: url.from, end: url.to, newText: move(text.slice(url.from, url.to)) });
      // A reference's definition stays behind in the other file, so the link becomes an inline one.
      const [open, close] = node.getChildren("LinkMark");
      const explicit = labelKey(text.slice(close!.to, end));
      const label = explicit || labelKey(text.slice(open!.to - 1, close!.to));
      const target = definitionsIn(from.source).get(label);
      if (target !== undefined && move(target) !== definitionsIn(to.source).get(label)) {
        edits.push({ start: close!.to, end, newText: `(${move(target)})` });
      }
    },
  });
  return edits;
}

/** Undefined if the text refers to a target or a substitution that only the other file defines. */
function moveRestructuredText(text: string, from: Source, to: Source): string | undefined {
  const references = text.replace(/``.*?``/gs, "").matchAll(/`([^`<]+)`_\b|\b([\w.-]+)_\b|\|(\S[^|]*)\|/g);
  for (const [, phrase, word, substitution] of references) {
    const definition = substitution ? `.. |${substitution}|` : `.. _${phrase ?? word}:`;
    if (!to.source.includes(definition) && (!substitution || from.source.includes(definition))) return undefined;
  }
  return text
    .replace(/(?<=:(?:doc|download):`(?:[^`<]*<)?)[^`<>]+(?=>?`)/g, (target) => rebase(target, from, to))
    .replace(/(?<=<)[^`<>]*[^`<>_](?=>`_)/g, (target) => rebase(target, from, to));
}

/** Antora finds a page by its module and its path below `pages`, not by a path from the linking file. */
function antoraPageOf(file: string): { module: string; page: string } | undefined {
  const [, module, page] = /.*\/modules\/([^/]+)\/pages\/(.+)/.exec(file.replaceAll(sep, "/")) ?? [];
  return module && page ? { module, page } : undefined;
}

export function xrefTarget(fromFile: string, toFile: string): string {
  const [from, to] = [antoraPageOf(fromFile), antoraPageOf(toFile)];
  if (!from || !to) return relativeUrl(fromFile, toFile);
  return from.module === to.module ? to.page : `${to.module}:${to.page}`;
}

function moveAsciiDoc(text: string, from: Source, to: Source): string {
  const [origin, destination] = [antoraPageOf(from.file), antoraPageOf(to.file)];
  const move = (target: string): string => {
    const isAnchor = target.startsWith("#") || !/[.#/:]/.test(target);
    if (isAnchor && isOnDisk(from.file) && isOnDisk(to.file))
      return `${xrefTarget(to.file, from.file)}#${target.replace("#", "")}`;
    if (!origin || !destination) return rebase(target, from, to);
    return origin.module === destination.module || !/^[^:]+\.adoc/.test(target) ? target : `${origin.module}:${target}`;
  };
  return text.replace(/(?<=\b(?:xref|link):)[^\s[]+(?=\[)|(?<=<<)[^\s,>]+(?=(?:,[^>]*)?>>)/g, move);
}

/** A sentence's source as it must read in `to` for its links to lead where they did in `from`. */
export function moveLinks(text: string, from: Source, to: Source): string | undefined {
  if (from.file === to.file || from.format === "text") return text;
  if (from.format === "restructuredtext") return moveRestructuredText(text, from, to);
  if (from.format === "asciidoc") return moveAsciiDoc(text, from, to);
  return markdownEdits(text, from, to)
    .sort((a, b) => b.start - a.start)
    .reduce((moved, { start, end, newText }) => moved.slice(0, start) + newText + moved.slice(end), text);
}
