import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { TICKET_RUN, type TicketEvent, type Topic } from '../../../libs/domain/messages';
import { Relay } from '../../../libs/engine/relay';
import { LEASE_END } from '../../../libs/engine/sql/fragments';
import { byHand, type Message } from '../../../libs/engine/ticket-file';
import { recordAction } from '../../../libs/people/staff-actions';
import { Database, json } from '../../../libs/platform/database';
import { noSuch } from './route';

// As with a message from the platform, the new version voids any turn under way.
const LOCK = 'WITH locked AS (UPDATE tickets SET version = version + 1 WHERE id = $1 RETURNING version) TABLE locked';

/** One person's change to one ticket, made in a transaction that holds the ticket. */
export class StaffChange {
  readonly topics = new Set<Topic>();

  constructor(
    private readonly manager: EntityManager,
    readonly ticketId: string,
    private readonly version: number,
    readonly by: string,
  ) {}

  /** `$1` is the ticket's id. */
  async rows<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.manager.queryRunner!.query(text, [this.ticketId, ...values], true)).records;
  }

  async send(topic: Topic, message: Message): Promise<void> {
    await this.rows(
      `INSERT INTO outbox (ticket_id, topic, body, due_at) VALUES ($1, $2, $3, ${LEASE_END})`,
      topic,
      json(message),
    );
    this.topics.add(topic);
  }

  tell(event: TicketEvent): Promise<void> {
    return this.send('router', { run: TICKET_RUN, event });
  }

  async log(tool: string, outcome: string, detail: object): Promise<void> {
    const entry = byHand(tool, outcome, { by: this.by, ...detail });
    await this.rows('INSERT INTO log VALUES ($1, $2, $3)', this.version, json([entry]));
  }

  audit(action: string, detail?: string): Promise<void> {
    return recordAction(this.manager, { actor: this.by, action, ticketId: this.ticketId, detail });
  }
}

@Injectable()
export class Staff {
  constructor(
    private readonly database: Database,
    private readonly relay: Relay,
  ) {}

  async change<Made>(ticketId: string, by: string, make: (change: StaffChange) => Promise<Made>): Promise<Made> {
    const { made, topics } = await this.database.orm.transaction(async (manager) => {
      const [locked] = await manager.query<{ version: number }[]>(LOCK, [ticketId]);
      if (!locked) throw noSuch('ticket');
      const change = new StaffChange(manager, ticketId, locked.version, by);
      return { made: await make(change), topics: change.topics };
    });
    for (const topic of topics) this.relay.send({ ticketId, topic });
    return made;
  }
}
