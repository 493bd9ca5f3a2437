import { Pool, type Dispatcher } from 'undici';
import { Outage } from './backoff';
import { Breaker } from './breaker';
import { limitTo } from './limit';

const TIMEOUT_MS = 15_000;
const CONNECTIONS = 128;
const FAILURES_TO_OPEN = 30;
const TRIAL_PAUSE_MS = 1000;
const OUTAGE_WAIT_MS = 5000;
const LARGEST_ANSWER = 32 * 1024 * 1024;
const LONGEST_RETRY_AFTER_MS = 3_600_000;

const UTF8 = new TextDecoder();

export interface HttpAnswer {
  status: number;
  text: string;
  retryAfterMs?: number;
}

/** Retry-After is either seconds or a date. */
function retryAfterMs(header: string | string[] | undefined): number | undefined {
  if (typeof header !== 'string') return undefined;
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? Math.min(wait, LONGEST_RETRY_AFTER_MS) : undefined;
}

/** One outside service, over kept-alive connections. It follows no redirect, so credentials go nowhere else. */
export class Endpoint {
  readonly url: URL;
  private readonly pool: Pool;
  private readonly breaker = new Breaker(FAILURES_TO_OPEN, TRIAL_PAUSE_MS);
  /** Calls queue here rather than in the pool, so that they hear of an outage before they wait out its timeouts. */
  private readonly limit = limitTo(CONNECTIONS);

  constructor(url: string) {
    this.url = new URL(url);
    this.pool = new Pool(this.url.origin, {
      connections: CONNECTIONS,
      headersTimeout: TIMEOUT_MS,
      bodyTimeout: TIMEOUT_MS,
      maxResponseSize: LARGEST_ANSWER,
    });
  }

  send(
    method: 'GET' | 'POST' | 'PUT',
    path: string,
    headers: Record<string, string>,
    body?: string,
  ): Promise<HttpAnswer> {
    return this.limit(async () => {
      if (!this.breaker.admits(Date.now()))
        throw new Outage(`${this.url.host} is down`, OUTAGE_WAIT_MS * (1 + 2 * Math.random()));
      let worked = false;
      try {
        const answer = await this.exchange({ method, path, headers, body });
        worked = answer.status < 500 && answer.status !== 429;
        return answer;
      } finally {
        this.breaker.record(worked);
      }
    });
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  /** `Pool.request` would make a stream of each answer, which costs more than reading a small one. */
  private exchange(request: Dispatcher.DispatchOptions): Promise<HttpAnswer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let answer: HttpAnswer;
      this.pool.dispatch(request, {
        onRequestStart: () => undefined,
        onResponseStart: (_, status, headers) =>
          (answer = { status, text: '', retryAfterMs: retryAfterMs(headers['retry-after']) }),
        onResponseData: (_, chunk) => chunks.push(chunk),
        onResponseEnd: () => resolve({ ...answer, text: UTF8.decode(Buffer.concat(chunks)) }),
        onResponseError: (_, error) => reject(error),
      });
    });
  }
}
