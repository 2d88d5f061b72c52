import { print, printJson, safeJson, warn } from "../output";
import { acceptanceLines } from "./accept";
import { githubReport } from "./github";
import { htmlReport } from "./html";
import { jsonReport } from "./json";
import { markdownReport } from "./markdown";
import { sarifCautions, sarifReport } from "./sarif";
import { textReport } from "./text";
import type { Report } from "./types";

/** By the value of `--format`. */
export const PRINTERS = {
  text: (report, limit) => print(textReport(report, limit)),
  json: (report) => printJson(report.modelId, jsonReport(report)),
  sarif: (report) => {
    print([safeJson(sarifReport(report))]);
    for (const caution of sarifCautions(report)) warn(caution);
  },
  github: (report) => print([...githubReport(report), ...acceptanceLines(report)]),
  markdown: (report, limit) => print(markdownReport(report, limit)),
  html: (report) => print([htmlReport(report)]),
} satisfies Record<string, (report: Report, limit?: number) => void>;
