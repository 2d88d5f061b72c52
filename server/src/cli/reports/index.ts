import { print, printJson, safeJson } from "../output";
import { githubReport } from "./github";
import { htmlReport } from "./html";
import { jsonReport } from "./json";
import { sarifReport } from "./sarif";
import { textReport } from "./text";
import type { Report } from "./types";

/** By the value of `--format`. */
export const PRINTERS = {
  text: (report, limit) => print(textReport(report, limit)),
  json: (report) => printJson(report.modelId, jsonReport(report)),
  sarif: (report) => print([safeJson(sarifReport(report))]),
  github: (report) => print(githubReport(report)),
  html: (report) => print([htmlReport(report)]),
} satisfies Record<string, (report: Report, limit?: number) => void>;
