import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';
import { calmIdleTimers } from './idle-timers';

calmIdleTimers();
jest.useFakeTimers();

function connection(isConnected = () => true) {
  const logger = { debug() {}, warn() {} };
  const queue = new (RequestQueue as any)({ requestTimeout: 30_000, enforceRequestTimeout: true, logger, isConnected });
  queue.scheduleRequestTimeoutCheck();
  return queue;
}

test('a request that the broker never answers still fails', () => {
  const [queue, reject] = [connection(), jest.fn()];
  queue.push({ entry: { correlationId: 1, apiName: 'Fetch', reject }, expectResponse: true, sendRequest() {} });
  jest.advanceTimersByTime(29_000);
  expect(reject).not.toHaveBeenCalled();
  jest.advanceTimersByTime(4000);
  expect(reject.mock.calls).toMatchObject([[{ name: 'KafkaJSRequestTimeoutError' }]]);
  queue.destroy();
});

test('an idle connection wakes the process once in two seconds, and a closed one never', () => {
  const isConnected = jest.fn(() => true);
  connection(isConnected).checkPendingRequests();
  jest.advanceTimersByTime(4000);
  expect([isConnected.mock.calls.length, jest.getTimerCount()]).toEqual([2, 1]);
  isConnected.mockReturnValue(false);
  jest.advanceTimersByTime(2000);
  expect(jest.getTimerCount()).toBe(0);
});
