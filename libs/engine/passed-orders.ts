import type { Message, PassedOrders, TicketFile } from './ticket-file';
import type { Desk } from './worker';

const FRESH_MS = 1000;
/** A longer list costs more to store than to ask for again. */
const MOST_ORDERS = 20;

/** Sends the orders that the router read along with each request that it opens in another service. */
export async function passOrdersOn({ file, changes, orders: asked, ordersSince: at }: Desk): Promise<void> {
  const openings = changes.outgoing.filter(({ body }) => 'event' in body && body.event.type === 'opened');
  // A write under way may land after the read.
  if (openings.length === 0 || file.ledger.some(({ status }) => status === 'pending' || status === 'unknown')) return;
  const orders = await asked?.catch(() => undefined);
  if (!orders || orders.length > MOST_ORDERS) return;
  for (const { body } of openings) (body as Message).passed = { orders, at, lastPosition: file.lastPosition };
}

/** The orders that came with this message, if they are fresh and the file shows no later write for the customer. */
export function passedOrders({ passed }: Message, file: TicketFile, now: number): PassedOrders | undefined {
  const holds = passed?.lastPosition === file.lastPosition && Math.abs(now - passed.at) <= FRESH_MS;
  return holds ? passed : undefined;
}
