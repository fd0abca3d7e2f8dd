/** Excel's "Unicode text" and PowerShell's redirects are UTF-16, which starts with one of these marks. */
const markedEncodings: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** Text with plain line ends, and no byte-order or end-of-file mark. */
export function decodeText(bytes: Uint8Array): string {
  const text = new TextDecoder(markedEncodings[bytes.subarray(0, 2).join()]).decode(bytes);
  return (text.endsWith('\x1a') ? text.slice(0, -1) : text).replace(/\r*\n|\r/g, '\n');
}
