import { createHash } from "node:crypto";
import { escapeUTF8 } from "entities/escape";
import { counted, safeJson, shownPath } from "../../output";
import { notesOnCoverage } from "../../../io/files";
import { totalOf } from "../phrases";
import type { Report } from "../types";
import { pageData } from "./data";
import { runPage } from "./script";
import { STYLE } from "./style";

const SCRIPT = `(${runPage.toString()})();`;

function allow(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

function notesOf({ hidden, baselines, skipped, coverage }: Report): string[] {
  return [
    ...(hidden > 0 ? [`${counted(hidden, "quiet finding")} left out.`] : []),
    ...baselines.map(({ file, accepted }) => `${shownPath(file)} accepts ${counted(accepted, "finding")}.`),
    ...notesOnCoverage(coverage),
    ...skipped.map(({ file, reason }) => `Skipped ${shownPath(file)}: ${reason}.`),
  ];
}

/** One file that loads nothing, and whose policy lets only its own script and style run. */
export function htmlReport(report: Report): string {
  // The data is ASCII with no "<", so it can neither end its element nor suffer from a shell that re-encodes output.
  const data = safeJson(pageData(report), /[^ -;=-~]/g);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allow(SCRIPT)}; style-src ${allow(STYLE)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sayonce report</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<h1>Sayonce report</h1>
<p>${escapeUTF8([totalOf(report, false), ...notesOf(report)].join(" "))}</p>
<noscript>The findings need JavaScript.</noscript>
<div id="filters">
<input id="search" type="search" placeholder="Filter by words or path" aria-label="Filter by words or path">
<div id="labels" role="group" aria-label="Kinds"></div>
</div>
</header>
<div id="columns">
<nav><h2>Which files repeat which <small>in sentences</small></h2><div id="pairs"></div></nav>
<main>
<div id="ground"><h2>Sections that cover the same ground <small id="groundCount"></small></h2><div id="sections"></div></div>
<h2>Findings <span id="count" role="status"></span></h2><div id="findings"></div>
</main>
</div>
<script id="data" type="application/json">${data}</script>
<script>${SCRIPT}</script>
</body>
</html>`;
}
