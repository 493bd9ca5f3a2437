import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Thread } from './thread';

// Answers a batch in reverse, with the id of the thread.
const ECHO = `
  const { parentPort, threadId } = require('node:worker_threads');
  parentPort.on('message', (batch) => parentPort.postMessage(JSON.stringify(JSON.parse(batch).reverse().map(([number, word]) => {
    if (word === 'crash') throw new Error('it crashed');
    while (word === 'hang');
    return word === 'bad' ? [number, null, 'a bad word'] : [number, { word, threadId }];
  }))));`;

const folder = mkdtempSync(join(tmpdir(), 'thread-'));
const file = join(folder, 'echo.js');
writeFileSync(file, ECHO);
let thread: Thread<string, { word: string; threadId: number }>;

beforeEach(() => void (thread = new Thread({ name: 'The echo', file })));
afterEach(() => thread.retire());
afterAll(() => rmSync(folder, { recursive: true }));

test('each question gets its own answer, and one that fails leaves the others alone', async () => {
  const answers = await Promise.allSettled(['a', 'bad', '\ud800\0'].map((word) => thread.ask(word)));
  expect(answers).toMatchObject([
    { value: { word: 'a' } },
    { reason: { message: 'The echo failed: a bad word' } },
    { value: { word: '\ud800\0' } },
  ]);
});

test('a crash fails what was asked, and the next question gets a new thread', async () => {
  const before = await thread.ask('a');
  await expect(thread.ask('crash')).rejects.toThrow('The echo failed: it crashed');
  expect((await thread.ask('b')).threadId).not.toBe(before.threadId);
});

test('a thread that hangs is replaced after a minute', async () => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick'] });
  const hung = thread.ask('hang');
  await new Promise(setImmediate);
  jest.advanceTimersByTime(60_000);
  jest.useRealTimers();
  await expect(hung).rejects.toThrow('The echo failed: it did not answer');
  expect(await thread.ask('a')).toMatchObject({ word: 'a' });
});

test('a thread that is retired answers first', async () => {
  const answer = thread.ask('a');
  thread.retire();
  expect(await answer).toMatchObject({ word: 'a' });
});

test('more questions than one batch holds each get their own answer', async () => {
  const words = Array.from({ length: 50 }, (_, index) => `word ${index}`);
  expect((await Promise.all(words.map((word) => thread.ask(word)))).map(({ word }) => word)).toEqual(words);
});
