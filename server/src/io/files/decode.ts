import { isUtf8 } from "node:buffer";

/** Windows-1252 from 0x80 to 0x9F. Node's own decoder reads these as Latin-1 in some versions. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function utf16Encoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no BOM, Latin text shows itself by a zero in every other byte.
  const sample = bytes.subarray(0, 1024);
  if (!sample.includes(0)) return undefined;
  const zeros = (parity: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) <= sample.length / 4 || Math.min(even, odd) > sample.length / 50) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

/** Decodes UTF-8, UTF-16 or, failing those, Windows-1252. The BOM is dropped, as editors drop it. */
export function decodeText(bytes: Uint8Array): string {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  const utf8 = new TextDecoder().decode(bytes);
  if (isUtf8(bytes) || isDamagedUtf8(bytes, utf8)) return utf8;
  const latin1 = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
  return latin1.replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252[character.charCodeAt(0) - 0x80]!);
}

/** One stray byte must not garble every other accent in a file. */
function isDamagedUtf8(bytes: Uint8Array, decoded: string): boolean {
  let balance = 0;
  for (let index = 0; index < decoded.length; index++) {
    const unit = decoded.charCodeAt(index);
    if (unit > 0x7f) balance += unit === 0xfffd ? -1 : 1;
  }
  return balance >= 0 || (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf);
}
