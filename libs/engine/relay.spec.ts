import { Relay } from './relay';
import { isQuiet, sweep } from './sql/sweep';

jest.mock('./sql/sweep', () => ({ SWEEP_SIZE: 500, resume: jest.fn(), sweep: jest.fn(), isQuiet: jest.fn() }));
jest.useFakeTimers();

let relay: Relay;

async function sweepsWithin(ms: number) {
  jest.mocked(sweep).mockClear();
  await jest.advanceTimersByTimeAsync(ms);
  return jest.mocked(sweep).mock.calls.length;
}

async function start(quiet: boolean) {
  jest.mocked(sweep).mockResolvedValue([]);
  jest.mocked(isQuiet).mockResolvedValue(quiet);
  relay = new Relay({} as any, { send() {} } as any, {} as any, {} as any);
  await relay.start();
  await sweepsWithin(100);
}

afterEach(() => relay.stop());

test.each([
  ['every second while something is about to fall due', false, 30],
  ['once in each lease while nothing is', true, 3],
])('it sweeps %s', async (_, quiet, sweeps) => {
  await start(quiet);
  expect(await sweepsWithin(30_500)).toBe(sweeps);
});

test('a message that this process sends ends its rest', async () => {
  await start(true);
  relay.send({ ticketId: 'a', topic: 'router' });
  expect(await sweepsWithin(1100)).toBe(1);
});
