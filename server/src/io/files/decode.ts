import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import iconv from "iconv-lite";

/** chardet reads only about 2 MB a second. */
const MAX_ANALYSED_BYTES = 1024 * 1024;
/** One stray zero gets UTF-16 a 20. */
const MIN_CONFIDENCE = 25;

/** Decodes UTF-8, UTF-16 or Windows-1252. The BOM is dropped, as editors drop it. */
export function decodeText(bytes: Uint8Array): string {
  // Nearly every file is this, and needs no guess. UTF-16 with no BOM can pass for UTF-8, but for its zeros.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  // Its guesses among the legacy encodings are often wrong for a page with few accents.
  const unicode = analyse(bytes.subarray(0, MAX_ANALYSED_BYTES)).find(
    ({ name, confidence }) => /^UTF-(8|16)/.test(name) && confidence >= MIN_CONFIDENCE,
  );
  return iconv.decode(bytes, unicode?.name ?? "windows-1252");
}
