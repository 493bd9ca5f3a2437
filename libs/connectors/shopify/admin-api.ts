import { setTimeout } from 'node:timers/promises';
import { causeOf, TryLater } from '../../platform/backoff';
import { Endpoint, type HttpAnswer } from '../../platform/endpoint';
import { wasNeverSent } from '../../platform/never-sent';
import type { Settings } from '../../platform/settings';
import { NotSent } from '../store';
import { jsonOf } from '../store-answer';
import { AccessToken } from './access-token';

export const API_VERSION = '2026-10';

const MOST_THROTTLED_TRIES = 5;
const LONGEST_PAUSE_MS = 10_000;
const USUAL_PAUSE_MS = 1000;
/** Answered before the operation starts: no credentials, a frozen, missing or locked shop, too many calls. */
const TURNED_AWAY = [401, 402, 403, 404, 423, 429];

interface Reply {
  data?: unknown;
  errors?: { message: string; extensions?: { code?: string } }[];
  extensions?: {
    cost?: { requestedQueryCost: number; throttleStatus: { currentlyAvailable: number; restoreRate: number } };
  };
}

/** How long the bucket of query points takes to refill enough, if this reply says that it is empty. */
function throttledFor({ data, errors, extensions }: Reply): number | undefined {
  if (data || !errors?.some((error) => error.extensions?.code === 'THROTTLED')) return undefined;
  if (!extensions?.cost) return USUAL_PAUSE_MS;
  const { requestedQueryCost, throttleStatus } = extensions.cost;
  const seconds = (requestedQueryCost - throttleStatus.currentlyAvailable) / throttleStatus.restoreRate;
  return seconds > 0 ? Math.ceil(seconds * 1000) : USUAL_PAUSE_MS;
}

export const notSent = (error: unknown): NotSent =>
  new NotSent(causeOf(error), error instanceof TryLater ? error.afterMs : undefined);

/** One shop's Admin GraphQL API. It repeats a call only when Shopify says that it did not run. */
export class AdminApi {
  private readonly endpoint: Endpoint;
  private readonly token: AccessToken;

  constructor(settings: Settings) {
    this.endpoint = new Endpoint(settings.SHOPIFY_URL!);
    this.token = new AccessToken(this.endpoint, settings);
  }

  /** A read may follow a write, so its failure must never pass for `NotSent`. */
  async query<Data>(query: string, variables: object = {}): Promise<Data> {
    try {
      return await this.mutate<Data>(query, variables);
    } catch (error) {
      throw error instanceof NotSent ? new TryLater(error.message, error.afterMs) : error;
    }
  }

  /** Throws `NotSent` only when the operation certainly did not run. */
  async mutate<Data>(query: string, variables: object): Promise<Data> {
    for (let tries = 1; ; tries++) {
      const answer = await this.post(JSON.stringify({ query, variables }));
      if (TURNED_AWAY.includes(answer.status))
        throw new NotSent(`The store answered ${answer.status}`, answer.retryAfterMs);
      const reply = jsonOf(answer) as Reply;
      const pause = throttledFor(reply);
      if (pause === undefined) {
        if (reply.data && !reply.errors?.length) return reply.data as Data;
        const [error] = reply.errors ?? [];
        throw new Error(`Shopify answered ${error?.extensions?.code ?? 'an error'}: ${error?.message ?? 'no data'}`);
      }
      if (tries >= MOST_THROTTLED_TRIES || pause > LONGEST_PAUSE_MS) throw new NotSent('Shopify is throttling', pause);
      await setTimeout(pause);
    }
  }

  close(): Promise<void> {
    return this.endpoint.close();
  }

  private async post(body: string, mayRenew = true): Promise<HttpAnswer> {
    const token = await this.token.get().catch((error: unknown) => Promise.reject(notSent(error)));
    const headers = { 'content-type': 'application/json', accept: 'application/json', 'x-shopify-access-token': token };
    const answer = await this.endpoint
      .send('POST', `/admin/api/${API_VERSION}/graphql.json`, headers, body)
      .catch((error: unknown) => Promise.reject(wasNeverSent(error) ? notSent(error) : error));
    return answer.status === 401 && mayRenew && this.token.discard(token) ? this.post(body, false) : answer;
  }
}
