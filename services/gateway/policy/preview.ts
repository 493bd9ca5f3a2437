import type { Store } from '../../../libs/connectors/store';
import type { TicketName } from '../../../libs/console-api/common';
import type { PolicyPreview } from '../../../libs/console-api/policy';
import type { Order } from '../../../libs/domain/order';
import type { LogEntry } from '../../../libs/engine/ticket-file';
import type { Database } from '../../../libs/platform/database';
import type { Logger } from '../../../libs/platform/logger';
import type { Policy } from '../../../libs/policy/policy';
import type { OrderSource } from '../../../libs/replay/order-source';
import type { Outcome } from '../../../libs/replay/outcome';
import { Rehearsal, type Arrival } from '../../../libs/replay/rehearsal';
import { describe, policyChanges } from '../../../libs/replay/report/wording';
import { emptySummary, summarise, type Summary } from '../../../libs/replay/summary';
import { FLOWS } from '../../flows';
import { historyOf } from '../console/history';
import { TICKET_NAME } from '../console/ticket-rows';

const MOST_TICKETS = 500;
const LONGEST_MS = 20_000;

const RECENT = {
  name: 'recent_tickets',
  text: `
    SELECT ${TICKET_NAME} AS ticket FROM (SELECT * FROM tickets ORDER BY id DESC LIMIT ${MOST_TICKETS}) t
    WHERE erased_at IS NULL ORDER BY t.id`,
};

interface Parts {
  database: Database;
  store: Pick<Store, 'ordersOf' | 'order'>;
  logger: Logger;
}

/** Each order as the ticket first met it, before its own writes. The store is asked only where no flow looked. */
function ordersThen(listings: Order[][], store: OrderSource): OrderSource {
  const first = new Map(listings.toReversed().flatMap((orders) => orders.map((order) => [order.id, order])));
  let listed = listings.length > 0 ? Promise.resolve<unknown>({ orders: [...first.values()] }) : undefined;
  return {
    ordersOf: (email) => (listed ??= store.ordersOf(email)),
    order: async (id) => first.get(id) ?? store.order(id),
  };
}

/** No policy changes how a message is read, so the reading in the log stands, and no classifier is needed. */
function openingOf(ticket: TicketName, log: LogEntry[], store: OrderSource): Arrival | undefined {
  const events = log.flatMap((entry) => (entry.kind === 'step' ? entry.event : []));
  const wrote = events.find((event) => event.type === 'customer_wrote');
  const read = events.find((event) => event.type === 'read');
  const listings = events.flatMap((event) => (event.type === 'orders_read' ? [event.orders] : []));
  return (
    wrote &&
    read && {
      ticket,
      mail: wrote.mail,
      at: wrote.at,
      read: async () => read.reading,
      orders: ordersThen(listings, store),
    }
  );
}

/** A ticket that comes to the same end for another reason has not moved. */
const unlessSameEnd = (now: Outcome, then: Outcome): Outcome =>
  describe(now) === describe(then) ? { ...now, held: then.held } : then;

function previewOf(summary: Summary, tickets: Map<string, TicketName>): PolicyPreview {
  const { count, first } = summary.proposed!.moved;
  return {
    replayed: summary.replayed,
    leftOut: tickets.size - summary.replayed,
    changes: policyChanges(summary).map(([figure = '', now = '', draft = '', change = '']) => ({
      figure,
      now,
      draft,
      change,
    })),
    moved: count,
    tickets: first.map(({ id, excerpt, outcome, proposed }) => ({
      ticket: tickets.get(id)!,
      excerpt,
      now: describe(outcome),
      draft: describe(proposed!),
    })),
  };
}

/** Plays the latest tickets' opening messages under both policies, oldest first. It only reads. */
export async function preview(
  current: Policy,
  draft: Policy,
  { database, store, logger }: Parts,
): Promise<PolicyPreview> {
  const end = Date.now() + LONGEST_MS;
  const recent = await database.run<{ ticket: TicketName }>(RECENT);
  const tickets = new Map(recent.map(({ ticket }) => [ticket.id, ticket]));
  const summary = emptySummary(true);
  const cast = { flows: FLOWS };
  const [before, after] = [new Rehearsal(current, cast), new Rehearsal(draft, cast)];
  try {
    for (const ticket of tickets.values()) {
      if (Date.now() > end) break;
      const opening = openingOf(ticket, (await historyOf(database, ticket.id)).log, store);
      if (!opening) continue;
      try {
        const outcome = await before.play(opening);
        const proposed = unlessSameEnd(outcome, await after.play(opening));
        summarise(summary, { ticket: { ...ticket, mail: opening.mail, at: opening.at }, outcome, proposed });
      } catch (err) {
        logger.warn({ err, ticketId: ticket.id }, 'A ticket is left out of a policy preview');
      }
    }
  } finally {
    before.close();
    after.close();
  }
  return previewOf(summary, tickets);
}
