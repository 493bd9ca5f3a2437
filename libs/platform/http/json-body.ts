import { Problem } from './problem';

export const DEEPEST_NESTING = 32;
export const MOST_VALUES = 10_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Looks at JSON before it is parsed, since 2 MiB of brackets would become 60 MB of heap, with no key needed. */
export function excessIn(json: Buffer): Problem | undefined {
  let [depth, values, inText] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) inText = !inText;
    else if (byte === BACKSLASH) at++;
    else if (inText) continue;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > DEEPEST_NESTING)
        return new Problem(400, `The body is nested more than ${DEEPEST_NESTING} deep.`);
      if (++values > MOST_VALUES) return new Problem(413, `The body holds more than ${MOST_VALUES} values.`);
    }
  }
  return undefined;
}
