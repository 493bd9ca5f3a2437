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

test('a closed connection leaves no timer', () => {
  connection(() => false).checkPendingRequests();
  jest.advanceTimersByTime(2000);
  expect(jest.getTimerCount()).toBe(0);
});
