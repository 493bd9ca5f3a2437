import { setTimeout as sleep } from 'node:timers/promises';
import type { TicketStanding, TicketStatus } from '../../libs/domain/ticket';
import { readSettings } from '../../libs/platform/settings';
import { findServer } from './local-server';

const PATIENCE_MS = 60_000;

export interface GatewayOptions {
  url?: string;
  key?: string;
}

export type TicketView = TicketStanding & { id: string; status: TicketStatus; routes: string[] };

/** The gateway's API, as commands call it. */
export class GatewayClient {
  readonly url: string;
  private readonly key?: string;

  constructor({ url, key }: GatewayOptions) {
    const { DATABASE_URL, DATA_DIR, HOST, PORT, INGEST_KEY } = readSettings(process.env);
    const local = url || DATABASE_URL ? undefined : findServer(DATA_DIR);
    this.url = (url ?? local?.url ?? `http://${HOST.includes(':') ? `[${HOST}]` : HOST}:${PORT}`).replace(/\/$/, '');
    this.key = key ?? local?.key ?? INGEST_KEY;
  }

  async call<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await fetch(this.url + path, {
      headers: { ...(this.key && { authorization: `Bearer ${this.key}` }), 'content-type': 'application/json' },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    }).catch((cause: unknown) => {
      throw new Error(`Nothing answers at ${this.url}. Start the services first, or give --url.`, { cause });
    });
    if (response.status === 204) return undefined as Answer;
    if (!response.headers.get('content-type')?.includes('json'))
      throw new Error(`${this.url} is not a ticket-triage gateway.`);
    const answer = (await response.json()) as Answer & { detail?: string };
    if (response.ok) return answer;
    if (response.status === 401 && !this.key) throw new Error("Give a platform's key with --key or INGEST_KEY.");
    throw new Error(`The gateway answered ${response.status}: ${answer.detail}`);
  }

  /** The ticket once no work is due on it. */
  async settled(id: string): Promise<TicketView> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let pause = 10; ; pause = Math.min(pause * 2, 500)) {
      await sleep(pause);
      const ticket = await this.call<TicketView>(ticketPath(id));
      if (ticket.status !== 'processing' || Date.now() > deadline) return ticket;
    }
  }
}

export const ticketPath = (id: string, rest = ''): string => `/v1/tickets/${encodeURIComponent(id)}${rest}`;
