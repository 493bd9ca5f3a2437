import { memo } from './memo';

jest.useFakeTimers();

function remembering() {
  const lettersOf = jest.fn((text: string) => [...text]);
  return { remembered: memo({ most: 2, forMs: 1000 }, lettersOf), workedOut: () => lettersOf.mock.calls.flat() };
}

test('an answer is worked out once, until too many are held', () => {
  const { remembered, workedOut } = remembering();
  const texts = ['', 'mug', '', 'mug', 'lamp', 'mug'];
  expect(texts.map((text) => remembered(text).join(''))).toEqual(texts);
  expect(workedOut()).toEqual(['', 'mug', 'lamp', 'mug']);
});

test('nothing is kept past its time', () => {
  const { remembered, workedOut } = remembering();
  remembered('mug');
  jest.advanceTimersByTime(1000);
  remembered('mug');
  expect(workedOut()).toEqual(['mug', 'mug']);
});
