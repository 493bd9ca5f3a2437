import { AlreadySent, StoreRefusal, type Store } from '../connectors/store';
import { hasFailedRefund, refundable } from '../domain/balance';
import { basisOf } from '../domain/basis';
import type { Intent, LedgerEntry } from '../domain/ledger';
import { TICKET_RUN, type ToolCall } from '../domain/messages';
import type { Order } from '../domain/order';
import type { Route } from '../domain/request';
import type { Written } from '../domain/write';
import { isFromStaff } from '../engine/ticket-file';
import type { CallAnswer, Caller } from '../engine/worker';
import type { RequestData } from '../flow/request-steps';
import { PAYOUT_TOOLS } from '../policy/write-abilities';
import { hasUnreadMail, modeFor } from './authorise';
import { contractOf } from './contracts';
import { BadAnswer, validated, type OrderReader } from './order-reader';

/** A first attempt this soon after the order was read needs no second look at it. */
const FRESH_MS = 2000;

/** The customer changed their mind, the flow was switched off, or a person may be doing the same by hand. */
function isCalledOff(worker: Route, caller: Caller): boolean {
  const { file } = caller.desk;
  const { overtaken } = file.runs.get(caller.run)!.data as Partial<RequestData>;
  // Nobody reads a stalled ticket's mail, which may be a retraction. A replay that waits for the router ends the stall.
  const isWithPerson = file.runs.get(TICKET_RUN)?.status === 'escalated' && !hasUnreadMail(file);
  const isOff = ['off', 'shadow'].includes(modeFor(worker, caller));
  return overtaken || isWithPerson || file.messages.some(isFromStaff) || isOff;
}

function close(entry: LedgerEntry, status: LedgerEntry['status'], caller: Caller, detail: object): void {
  entry.status = status;
  caller.record(entry.intent.write.tool, status, { key: entry.key, ...detail });
}

function unknown(entry: LedgerEntry, caller: Caller, why: string, answer?: Written['result']): CallAnswer {
  close(entry, 'unknown', caller, { why, answer });
  return { type: 'refused', reason: 'unknown_result' };
}

/** The result on the order of an attempt whose answer we do not have. */
function traceOf({ intent: { write, known } }: LedgerEntry, order: Order): Written['result'] | undefined {
  const contract = contractOf(write.tool);
  return contract
    .traces(order)
    .find((trace) => (trace === order || !known.includes(trace.id)) && contract.fulfils(write.input, trace));
}

/** What a person must finish, where the store did what was asked and left the money wrong. */
function looseEnd({ tool, result }: Written, { value }: Intent, store: Store): string | undefined {
  if (tool === 'change_address' && result.total !== value.amount)
    return "The address was changed, and so was the order's total";
  if (tool !== 'cancel_order') return undefined;
  const kept = hasFailedRefund(result, result.items) || (store.listsCancelRefund && refundable(result) > 0);
  return kept ? 'The order was cancelled, but its payment was not returned' : undefined;
}

function check(entry: LedgerEntry, result: Written['result'], caller: Caller, store: Store): CallAnswer {
  const { write } = entry.intent;
  // Such an answer goes to the log alone: in the ledger it would stand for the write once a person settles that as done.
  if (!contractOf(write.tool).fulfils(write.input, result))
    return unknown(entry, caller, 'The store did something else', result);
  entry.result = result;
  const written = { result, ...write } as Written;
  const left = looseEnd(written, entry.intent, store);
  if (left) return unknown(entry, caller, left);
  if ('status' in result && result.status === 'failed') {
    close(entry, 'failed', caller, { why: 'The refund failed' });
    return { type: 'refused', reason: 'store_refused' };
  }
  close(entry, 'done', caller, {});
  return { type: 'written', written };
}

/** Sends a write whose intent is committed, and checks the store's answer against it. */
export async function perform(
  { key, lookOnly }: Extract<ToolCall, { type: 'perform' }>,
  caller: Caller,
  reader: OrderReader,
  worker: Route,
  store: Store,
): Promise<CallAnswer> {
  const { desk, now } = caller;
  const entry = desk.file.ledger.find((candidate) => candidate.key === key);
  if (!entry) throw new Error(`The ledger has no entry ${key}`);
  const { write, basis, at } = entry.intent;
  const contract = contractOf(write.tool);
  const isAsDecided = (order?: Order): boolean =>
    order !== undefined && basisOf(order, write) === basis && contract.possible(write.input, order);
  const stopped = lookOnly || isCalledOff(worker, caller);
  if (!stopped && hasUnreadMail(desk.file)) return 'later';
  if (!stopped && desk.file.writesPaused) return 'paused';
  // An earlier attempt may have landed, or somebody may have done the same in the store since.
  const looksFirst = stopped || entry.attempts > 0 || now - at > FRESH_MS;
  const waitedOnStore = looksFirst || desk.changes.ledger.size > 0;
  desk.changes.ledger.add(entry);

  try {
    if (looksFirst) {
      const order = await reader.one(desk, write.input.orderId);
      const unchanged = isAsDecided(order);
      const landed = order && !unchanged && traceOf(entry, order);
      if (landed) return check(entry, landed, caller, store);
      if (stopped) return unknown(entry, caller, 'It was called off while it was under way');
      if (!unchanged) return unknown(entry, caller, 'The order changed while it was under way');
    }
    // Staff or the customer may have written during that wait.
    if (waitedOnStore && (await desk.isStale())) return 'later';
    entry.attempts++;
    entry.status = 'pending';
    desk.orders = undefined;
    return check(entry, validated(contract.schemas.output, await store.write(write, key)), caller, store);
  } catch (error) {
    if (error instanceof BadAnswer) return unknown(entry, caller, error.message);
    const lookAgain = (): Promise<Order | undefined> => reader.one(desk, write.input.orderId).catch(() => undefined);
    if (error instanceof AlreadySent) {
      const order = await lookAgain();
      const landed = order && traceOf(entry, order);
      return landed ? check(entry, landed, caller, store) : unknown(entry, caller, error.message);
    }
    if (error instanceof StoreRefusal) {
      // After an attempt with no answer, a refusal may only mean that the store is still busy with that one.
      if (entry.attempts > 1) return unknown(entry, caller, error.message);
      // A lost turn leaves no record of its attempt, so a conflict that the order does not explain may be the same.
      if (error.conflict && PAYOUT_TOOLS.includes(write.tool)) {
        const order = await lookAgain();
        if (!order || isAsDecided(order)) return unknown(entry, caller, error.message);
        const landed = traceOf(entry, order);
        if (landed) return check(entry, landed, caller, store);
      }
      close(entry, 'failed', caller, { why: error.message });
      return error.conflict ? { type: 'order_changed' } : { type: 'refused', reason: 'store_refused' };
    }
    if (caller.lastAttempt) close(entry, 'unknown', caller, { why: 'The store never answered' });
    throw error;
  }
}
