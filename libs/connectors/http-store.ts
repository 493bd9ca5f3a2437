import type { Write, WriteTool } from '../domain/write';
import { Endpoint } from '../platform/endpoint';
import { StoreRefusal, type Store } from './store';
import { jsonOf } from './store-answer';

const PATHS: Record<WriteTool, string> = {
  cancel_order: 'cancel',
  change_address: 'address',
  open_return: 'returns',
  refund: 'refunds',
  reship: 'reshipments',
};

// A bad token is the operator's to mend, so it is retried like an outage.
const WORTH_RETRYING = new Set([401, 403, 408, 425, 429]);

/** A store that speaks the Store API. */
export class HttpStore implements Store {
  readonly listsCancelRefund = false;
  private readonly endpoint: Endpoint;
  private readonly orders: string;
  private readonly headers: Record<string, string>;

  constructor(url: string, token: string | undefined) {
    this.endpoint = new Endpoint(url);
    this.orders = `${this.endpoint.url.pathname.replace(/\/$/, '')}/orders`;
    this.headers = { accept: 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  }

  async ordersOf(email: string): Promise<unknown> {
    return jsonOf(await this.endpoint.send('GET', `${this.orders}?email=${encodeURIComponent(email)}`, this.headers));
  }

  async order(id: string): Promise<unknown> {
    // A server would take these for steps in the path.
    if (/^\.{0,2}$/.test(id)) return undefined;
    const answer = await this.endpoint.send(
      'GET',
      `${this.orders}/${encodeURIComponent(id.toWellFormed())}`,
      this.headers,
    );
    return [400, 404, 422].includes(answer.status) ? undefined : jsonOf(answer);
  }

  isIdempotent(): boolean {
    return true;
  }

  async write({ tool, input }: Write, idempotencyKey: string): Promise<unknown> {
    const { orderId, ...rest } = input;
    const answer = await this.endpoint.send(
      'POST',
      `${this.orders}/${encodeURIComponent(orderId)}/${PATHS[tool]}`,
      { 'content-type': 'application/json', 'idempotency-key': idempotencyKey, ...this.headers },
      JSON.stringify('address' in rest ? rest.address : rest),
    );
    const { status } = answer;
    if (status >= 400 && status < 500 && !WORTH_RETRYING.has(status)) {
      throw new StoreRefusal(`The store answered ${status}`, status === 409);
    }
    return jsonOf(answer);
  }

  close(): Promise<void> {
    return this.endpoint.close();
  }
}
