import fc from 'fast-check';
import { DEEPEST_NESTING, excessIn, MOST_VALUES } from './json-body';

const statusOf = (json: string) => excessIn(Buffer.from(json))?.status;
const nested = (depth: number, inner = '') => '['.repeat(depth) + inner + ']'.repeat(depth);

test('each limit starts one past its number', () => {
  expect([DEEPEST_NESTING, DEEPEST_NESTING + 1].map((depth) => statusOf(nested(depth)))).toEqual([undefined, 400]);
  const lists = [MOST_VALUES, MOST_VALUES + 1].map((length) => JSON.stringify(Array.from({ length }, () => 0)));
  expect(lists.map(statusOf)).toEqual([undefined, 413]);
});

test('no text counts as structure, or hides the structure after it', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'"\\[]{},é😀') }).map((text) => JSON.stringify(text));
  const property = fc.property(texts, (text) => {
    expect(statusOf(nested(DEEPEST_NESTING, text))).toBeUndefined();
    expect(statusOf(`[${text},${nested(DEEPEST_NESTING)}]`)).toBe(400);
  });
  fc.assert(property, { seed: 1 });
});
