import { timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { causeOf, TryLater } from '../platform/backoff';
import { Endpoint } from '../platform/endpoint';
import { jsonIn } from '../platform/json-in';

export const TOO_MANY_REQUESTS = 429;

/** The desk turned the request down, so nothing happened. */
export class HelpDeskRefusal extends TryLater {
  constructor(
    desk: string,
    readonly status: number,
    afterMs?: number,
  ) {
    super(`${desk} answered ${status}`, afterMs);
  }
}

export const refusedWith = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof HelpDeskRefusal && statuses.includes(error.status);

type Headers = Record<string, string>;
export type Route = `${'GET' | 'POST' | 'PUT'} /${string}`;

/** A help desk's JSON API. It repeats nothing by itself, since a repeated reply reaches the customer twice. */
export class HelpDeskApi {
  private readonly endpoint: Endpoint;
  private quietUntil = 0;

  constructor(
    private readonly desk: string,
    url: string,
    private readonly headers: Headers = {},
  ) {
    this.endpoint = new Endpoint(url);
  }

  async call<Answer>(route: Route, shape: z.ZodType<Answer>, body?: object, headers?: Headers): Promise<Answer> {
    // Rate limits count for the whole account, so one 429 holds back every call.
    const quietMs = this.quietUntil - Date.now();
    if (quietMs > 0) throw new HelpDeskRefusal(this.desk, TOO_MANY_REQUESTS, quietMs);

    const [method, path] = route.split(' ') as ['GET' | 'POST' | 'PUT', string];
    const { status, text, retryAfterMs } = await this.endpoint.send(
      method,
      this.endpoint.url.pathname.replace(/\/$/, '') + path,
      { accept: 'application/json', ...(body && { 'content-type': 'application/json' }), ...this.headers, ...headers },
      body && JSON.stringify(body),
    );
    if (status === TOO_MANY_REQUESTS) this.quietUntil = Date.now() + (retryAfterMs ?? 0);
    if (status >= 500 || status === 408) throw new TryLater(`${this.desk} answered ${status}`, retryAfterMs);
    if (status >= 300) throw new HelpDeskRefusal(this.desk, status, retryAfterMs);

    const parsed = shape.safeParse(jsonIn(text));
    if (parsed.success) return parsed.data;
    throw new Error(`${this.desk}'s answer cannot be read at "${z.core.toDotPath(parsed.error.issues[0]!.path)}"`);
  }

  close(): Promise<void> {
    return this.endpoint.close();
  }
}

/** For a call whose answer is not read. */
export const anyAnswer = z.unknown();

/** Only digits, since it goes into a path. */
export const threadId = z.union([z.int().positive().transform(String), z.string().regex(/^\d{1,30}$/)]);

export const unixTime = z.number().transform((seconds) => new Date(seconds * 1000));
export const inSeconds = (time: Date): number => Math.floor(time.getTime() / 1000);

export function sameSignature(sent: string | string[] | undefined, expected: string): boolean {
  const [a, b] = [Buffer.from(String(sent)), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** For `check`: adds what to do about a failure. */
export const mendBy =
  (advice: string) =>
  (error: unknown): never => {
    throw new Error(`${causeOf(error)}. ${advice}`, { cause: error });
  };
