import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';

const TIMEOUT_CHECK_MS = 2000;

/** kafkajs 2.2.4 has two timers on each connection that would be most of an idle process's CPU. */
export function calmIdleTimers(): void {
  // Its own is rearmed every millisecond, with or without a request to send.
  const { scheduleCheckPendingRequests } = RequestQueue.prototype;
  RequestQueue.prototype.scheduleCheckPendingRequests = function (): void {
    if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
  };

  // Its own looks ten times a second for requests that have taken half a minute.
  RequestQueue.prototype.scheduleRequestTimeoutCheck = function (): void {
    this.destroy();
    this.requestTimeoutIntervalId = setInterval(() => {
      const late = [...this.inflight.values()].filter(
        ({ sentAt, requestTimeout }) => Date.now() > sentAt + requestTimeout,
      );
      for (const request of late) request.timeoutRequest();
      if (!this.isConnected()) this.destroy();
    }, TIMEOUT_CHECK_MS);
  };
}
