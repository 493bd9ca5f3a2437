import { AsyncResource } from 'node:async_hooks';
import { setFlagsFromString } from 'node:v8';

/** By default V8 lets garbage grow to four times what is live. */
export function collectSooner(): void {
  setFlagsFromString('--heap-growing-percent=50');
}

/**
 * Node's own `bind` adds a deprecated accessor, which V8 puts in the old heap. Fastify binds once for each body, so
 * every request would stay until a full collection.
 */
function bindPlainly(this: AsyncResource, callback: (...args: unknown[]) => unknown, target?: unknown): unknown {
  const inScope = this.runInAsyncScope.bind(this);
  return function (this: unknown, ...args: unknown[]): unknown {
    return inScope(callback, target === undefined ? this : target, ...args);
  };
}

/** For a process that serves tickets. */
export function tuneForServing(): void {
  collectSooner();
  // With them inlined, a function is compiled again for each kind of array that it meets.
  setFlagsFromString('--no-turbo-inline-array-builtins');
  // For the threads that start later. They keep nothing for long, and gain nothing from the main thread's large one.
  setFlagsFromString('--max-semi-space-size=4');
  AsyncResource.prototype.bind = bindPlainly as AsyncResource['bind'];
}
