import { InTray } from './in-tray';

const CLAIM = new Set(['claim']) as any;
const opened = { topic: 'claim', body: { event: { type: 'opened' } } };
const fileOf = (id: string, messages: object[] = [opened], readAt = Date.now()): any => ({
  ticket: { id },
  messages,
  readAt,
});

beforeAll(() => jest.useFakeTimers());

test('a file is taken once', () => {
  const [tray, file] = [new InTray(), fileOf('a')];
  tray.put(file);
  expect([tray.take('a', CLAIM), tray.take('a', CLAIM)]).toEqual([file, undefined]);
});

test.each([
  ['holds a call', fileOf('a', [opened, { topic: 'claim', body: { call: { type: 'perform' } } }])],
  ['holds nothing for this topic', fileOf('a', [{ ...opened, topic: 'cancel' }])],
])('a file that %s is loaded afresh', (_, file) => {
  const tray = new InTray();
  tray.put({ ...file, readAt: Date.now() });
  expect(tray.take('a', CLAIM)).toBeUndefined();
});

test('a file that was read over a second ago is loaded afresh', () => {
  const tray = new InTray();
  tray.put(fileOf('a'));
  jest.advanceTimersByTime(1001);
  expect(tray.take('a', CLAIM)).toBeUndefined();
});

test('the oldest files make room', () => {
  const tray = new InTray();
  for (let id = 0; id <= 1024; id++) tray.put(fileOf(`${id}`));
  expect([tray.take('0', CLAIM), tray.take('1', CLAIM)?.ticket.id]).toEqual([undefined, '1']);
});
