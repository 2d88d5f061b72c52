import { randomBytes } from "node:crypto";
import { escapeHtml } from "./text";

export interface Assets {
  /** The origin from which the style sheet may load. */
  readonly source: string;
  readonly style: string;
  readonly script: string;
}

/** A panel's page, which may load nothing but its own style and script. `title` and `body` are HTML. */
export function webviewPage(title: string, assets: Assets, body: string): string {
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; style-src ${assets.source}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="stylesheet" href="${escapeHtml(assets.style)}">
</head>
<body>
${body}
<script nonce="${nonce}" src="${escapeHtml(assets.script)}"></script>
</body>
</html>`;
}
