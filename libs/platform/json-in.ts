/** Undefined if it is not JSON. The parser's own error would quote the text, which may be a customer's. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
