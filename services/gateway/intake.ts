import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { z } from 'zod';
import { TICKET_RUN, type TicketEvent } from '../../libs/domain/messages';
import type { Mail } from '../../libs/domain/reading';
import type { Customer } from '../../libs/domain/ticket';
import { Engine } from '../../libs/engine/engine';
import { Relay } from '../../libs/engine/relay';
import { LEASE_END } from '../../libs/engine/sql/fragments';
import { LARGE_BYTES, newFile } from '../../libs/engine/sql/load';
import { surroundings, type Surroundings } from '../../libs/engine/sql/surroundings';
import type { Message } from '../../libs/engine/ticket-file';
import { Batcher } from '../../libs/platform/batcher';
import { blamesRow, Database, json } from '../../libs/platform/database';
import { Metrics } from '../../libs/platform/metrics';
import { Policies } from '../../libs/policy/policies';
import type { newTicket } from './schemas';

/** `conflict`: the id is taken by other content. `full`: the ticket has all the messages that it may. */
export type Acceptance = 'new' | 'duplicate' | 'conflict' | 'full';

export const MOST_MESSAGES = 200;

interface Arrival {
  id: string;
  platform: string;
  external_id: string;
  sender: string;
  customer: Customer;
  fingerprint: string;
  message: Message;
  /** The router in this process is to begin on it, and wants its surroundings. */
  begins: boolean;
}

interface Accepted {
  id: string;
  messageId: string;
  surroundings: Surroundings | null;
}

const ACCEPT_TICKETS = {
  name: 'accept_tickets',
  text: `
    WITH arrived AS (
      SELECT * FROM json_to_recordset($1) a (id uuid, platform text, external_id text, sender text, customer json,
        fingerprint text, message json, begins boolean)
    ), fresh AS (
      INSERT INTO tickets (id, platform, external_id, sender, customer, fingerprint)
      SELECT id, platform, external_id, sender, customer, fingerprint FROM arrived
      ON CONFLICT (external_id, platform) DO NOTHING RETURNING id
    ), sent AS (
      INSERT INTO outbox (ticket_id, topic, body, due_at)
      SELECT id, 'router', message, ${LEASE_END} FROM arrived WHERE id = ANY (ARRAY(SELECT id FROM fresh))
      RETURNING ticket_id, id
    )
    SELECT t.id, sent.id::text AS "messageId",
      CASE WHEN begins AND octet_length(message::text) <= ${LARGE_BYTES} THEN ${surroundings('$2')} END AS surroundings
    FROM arrived t JOIN sent ON sent.ticket_id = t.id`,
};

// Raising the version voids any turn under way, so that it cannot reply or write over this message.
const ACCEPT_MESSAGE = {
  name: 'accept_message',
  text: `
    WITH fresh AS (
      INSERT INTO inbox SELECT $1, $2, $3
      WHERE $5 = 'staff' OR (SELECT count(*) FROM inbox WHERE ticket_id = $1) < ${MOST_MESSAGES}
      ON CONFLICT DO NOTHING RETURNING ticket_id
    ), ticket AS (
      UPDATE tickets SET version = version + 1 WHERE id = (SELECT ticket_id FROM fresh) RETURNING id
    )
    INSERT INTO outbox (ticket_id, topic, body, due_at) SELECT id, 'router', $4, ${LEASE_END} FROM ticket
    RETURNING ticket_id`,
};

const TICKET_FINGERPRINT = {
  name: 'ticket_fingerprint',
  text: 'SELECT fingerprint FROM tickets WHERE external_id = $1 AND platform = $2',
};

const MESSAGE_FINGERPRINT = {
  name: 'message_fingerprint',
  text: 'SELECT fingerprint FROM inbox WHERE ticket_id = $1 AND message_id = $2',
};

/** The same for the same content, whatever the order of its keys. */
function fingerprintOf(author: Customer | string, { subject, body, html, orderId, headers = {} }: Mail): string {
  const sorted = Object.entries(headers).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return hash('sha256', JSON.stringify([author, subject, body, html, orderId, sorted]), 'base64url');
}

const toRouter = (event: TicketEvent): Message => ({ run: TICKET_RUN, event });

/** Makes what platforms push durable, once each, and wakes the router unless there is `moreToCome`. */
@Injectable()
export class Intake {
  private readonly arrivals = new Batcher<Arrival, Accepted | undefined>((arrivals) => this.store(arrivals), blamesRow);

  constructor(
    private readonly database: Database,
    private readonly relay: Relay,
    private readonly engine: Engine,
    private readonly policies: Policies,
    private readonly metrics: Metrics,
  ) {}

  async ticket(
    platform: string,
    { id: externalId, customer, ...mail }: z.output<typeof newTicket>,
    moreToCome = false,
  ): Promise<Acceptance> {
    const id = uuid();
    const fingerprint = fingerprintOf(customer, mail);
    const message = toRouter({ type: 'customer_wrote', messageId: externalId, mail, at: Date.now() });
    const begins = this.engine.serves('router') && !moreToCome;
    const arrival = {
      id,
      platform,
      external_id: externalId,
      sender: customer.email,
      customer,
      fingerprint,
      message,
      begins,
    };
    const accepted = await this.arrivals.add(arrival);
    if (!accepted) return this.repeat(TICKET_FINGERPRINT, [externalId, platform], fingerprint);
    this.metrics.ticketsAccepted.inc();
    const stored = { id: accepted.messageId, topic: 'router' as const, body: message, attempts: 0 };
    if (accepted.surroundings)
      this.engine.inTray.put(newFile({ id, platform, externalId, customer }, [stored], accepted.surroundings));
    return moreToCome ? 'new' : this.wakeRouter(id);
  }

  async message(
    ticketId: string,
    { id: messageId, author, ...mail }: Mail & { id: string; author: 'customer' | 'staff' | 'stranger' },
    moreToCome = false,
  ): Promise<Acceptance> {
    const fingerprint = fingerprintOf(author, mail);
    const message = toRouter(
      author === 'customer'
        ? { type: 'customer_wrote', messageId, mail, at: Date.now() }
        : { type: `${author}_wrote`, messageId, mail },
    );
    const stored = await this.database.run(ACCEPT_MESSAGE, [ticketId, messageId, fingerprint, json(message), author]);
    if (stored.length === 0) return this.repeat(MESSAGE_FINGERPRINT, [ticketId, messageId], fingerprint);
    return moreToCome ? 'new' : this.wakeRouter(ticketId);
  }

  private wakeRouter(ticketId: string): Acceptance {
    this.relay.send({ ticketId, topic: 'router' });
    return 'new';
  }

  private async repeat(lookUp: typeof TICKET_FINGERPRINT, key: string[], fingerprint: string): Promise<Acceptance> {
    const [first] = await this.database.run<{ fingerprint: string }>(lookUp, key);
    if (!first) return 'full';
    return first.fingerprint === fingerprint ? 'duplicate' : 'conflict';
  }

  private async store(arrivals: Arrival[]): Promise<(Accepted | undefined)[]> {
    const senders = new Set<string>();
    for (const arrival of arrivals) {
      // A statement does not see its own rows, so it would miss this sender's other ticket.
      if (senders.has(arrival.sender)) arrival.begins = false;
      senders.add(arrival.sender);
    }
    const values = [json(arrivals), this.policies.latest.replies.perSenderPerHour];
    const fresh = new Map((await this.database.run<Accepted>(ACCEPT_TICKETS, values)).map((row) => [row.id, row]));
    return arrivals.map(({ id }) => fresh.get(id));
  }
}
