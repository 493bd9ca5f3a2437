import { memo } from './memo';

test('an answer is worked out once, until too many are held', () => {
  const lengthOf = jest.fn((text: string) => text.length);
  const remembered = memo(2, lengthOf);
  expect(['', 'mug', '', 'mug', 'lamp', 'mug'].map(remembered)).toEqual([0, 3, 0, 3, 4, 3]);
  expect(lengthOf.mock.calls.flat()).toEqual(['', 'mug', 'lamp', 'mug']);
});
