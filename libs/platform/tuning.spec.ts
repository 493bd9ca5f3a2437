import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import { tuneForServing } from './tuning';

jest.mock('node:v8');

const { bind } = AsyncResource.prototype;
afterAll(() => void (AsyncResource.prototype.bind = bind));

test('a bound function keeps its context, its target and its arguments', () => {
  tuneForServing();
  const storage = new AsyncLocalStorage();
  function report(this: unknown, ...args: unknown[]) {
    return [storage.getStore(), this, args];
  }
  const [loose, fixed] = storage.run('ticket', () => [
    AsyncResource.bind(report),
    AsyncResource.bind(report, 'T', 'own'),
  ]);
  expect(AsyncResource.prototype.bind).not.toBe(bind);
  expect(loose!.call('caller', 1, 2)).toEqual(['ticket', 'caller', [1, 2]]);
  expect(fixed!.call('caller')).toEqual(['ticket', 'own', []]);
});
