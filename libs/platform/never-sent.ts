import { Outage } from './backoff';

const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

/** Whether a failed call certainly did not reach the other side. */
export function wasNeverSent(error: unknown): boolean {
  if (!(error instanceof Object)) return false;
  const { code = '', cause } = error as NodeJS.ErrnoException;
  return error instanceof Outage || NEVER_CONNECTED.includes(code) || wasNeverSent(cause);
}
