import type { Mail } from '../domain/reading';
import { isObject } from '../exports/json-records';
import type { PastTicket, UnreadRow } from '../exports/tickets';
import { opening } from '../language/reading/read';
import { causeOf } from '../platform/backoff';
import { limitTo, type Limit } from '../platform/limit';
import type { Policy } from '../policy/policy';
import type { OrderSource } from './order-source';
import type { Outcome } from './outcome';
import { Rehearsal, type Arrival, type Cast, type Reader } from './rehearsal';

/** Enough tickets to hold work for each of the encoder's threads. */
const READ_AHEAD = 128;
const MOST_STORE_READS = 8;
const MOST_FAILURES_IN_A_ROW = 5;

export interface ReplaySetup extends Cast {
  read: Reader;
  policy: Policy;
  /** A policy to compare with `policy`. */
  proposed?: Policy;
  /** Without them, tickets are only routed. */
  orders?: OrderSource;
  /** What to take a sender for where the ticket does not say. */
  verified: boolean;
}

export interface Judged {
  ticket: PastTicket;
  outcome: Outcome;
  /** Under the proposed policy, if there is one. */
  proposed?: Outcome;
}

export type Replayed = Judged | UnreadRow;
type Queued = { past: PastTicket; arrival: Arrival } | UnreadRow;

/** Shadow is how a shop asks what automatic would do, and so is a replay. */
function outOfShadow(policy: Policy): Policy {
  const modes = Object.entries(policy.modes).map(([name, mode]) => [name, mode === 'shadow' ? 'automatic' : mode]);
  return { ...policy, modes: Object.fromEntries(modes) as Policy['modes'] };
}

const listsNone = (answer: unknown): boolean =>
  isObject(answer) && Array.isArray(answer.orders) && answer.orders.length === 0;

/**
 * Starts on a mail before its turn if the sender has no orders: no earlier ticket can change that reading, and it is
 * the kind that waits for the encoder. A failure comes up again in the ticket's own turn.
 */
function readingAhead(
  read: Reader,
  mail: Mail,
  sender: string,
  listed = Promise.resolve<unknown>({ orders: [] }),
): Reader {
  const early = listed
    .then((answer) => (listsNone(answer) ? read(opening(mail), { sender, orders: async () => [] }) : undefined))
    .catch(() => undefined);
  return async (conversation, sources) => (await early) ?? read(conversation, sources);
}

function queued(past: PastTicket, setup: ReplaySetup, now: number, inTurn: Limit): Queued {
  const { orders: source, verified } = setup;
  const { id, line = 0, mail, at = now } = past;
  const customer = { ...past.customer, verified: past.customer.verified ?? verified };
  if (source && !customer.email)
    return { id, line, fault: "has no e-mail address to find the sender's orders by; see --column email=NAME" };
  const ticket = { externalId: id, platform: 'replay', customer };
  const listed = source && inTurn(() => source.ordersOf(customer.email));
  const orders = source && { ordersOf: () => listed!, order: (orderId: string) => source.order(orderId) };
  return { past, arrival: { ticket, mail, at, orders, read: readingAhead(setup.read, mail, customer.email, listed) } };
}

/** What would have become of each ticket, in the order given. It writes nowhere, and its memory does not grow. */
export async function* replay(
  tickets: AsyncIterable<PastTicket | UnreadRow> | Iterable<PastTicket>,
  setup: ReplaySetup,
): AsyncGenerator<Replayed> {
  const current = new Rehearsal(outOfShadow(setup.policy), setup);
  const changed = setup.proposed && new Rehearsal(outOfShadow(setup.proposed), setup);
  const now = Date.now();
  const storeReads = limitTo(MOST_STORE_READS);
  let failures = 0;

  async function judge(next: Queued): Promise<Replayed> {
    if ('fault' in next) return next;
    const { past: ticket, arrival } = next;
    try {
      const judged = { ticket, outcome: await current.play(arrival), proposed: await changed?.play(arrival) };
      failures = 0;
      return judged;
    } catch (cause) {
      if (++failures >= MOST_FAILURES_IN_A_ROW)
        throw new Error(`${failures} tickets in a row could not be replayed: ${causeOf(cause)}`, { cause });
      return { id: ticket.id, line: ticket.line ?? 0, fault: `could not be replayed: ${causeOf(cause)}` };
    }
  }

  try {
    const queue: Queued[] = [];
    for await (const ticket of tickets) {
      queue.push('fault' in ticket ? ticket : queued(ticket, setup, now, storeReads));
      if (queue.length >= READ_AHEAD) yield await judge(queue.shift()!);
    }
    for (const next of queue) yield await judge(next);
  } finally {
    storeReads.clear();
    current.close();
    changed?.close();
  }
}
