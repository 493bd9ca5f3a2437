import { withoutGaps } from '../../domain/address-change';
import type { Order } from '../../domain/order';
import type { Details, FlowRoute, Request } from '../../domain/request';
import type { FoundAddress } from '../address/find';
import { goodsCancelled } from './cancellation';
import { isPointed, isSpared, someAffirms, someHas, type Clause } from './clause';
import { awaitsMoney, problemIn, remedyIn } from './complaint';
import { PROBLEMS } from './cues';
import { isPlain } from './firmness';
import { goodsMeant, type Goods } from './goods';
import { isFirm, isTelling, mentionsOf } from './mentions';
import type { Message } from './message';
import { countsIn } from './quantity';

/** The orders that a request may be about. */
export type Whereabouts = Pick<Details, 'orderId' | 'candidates'>;

type Described = { details: Details; plain: boolean };

const MOST_ORDERS_WEIGHED = 20;

export function ordersAllowed(message: Message, { orderId, candidates }: Whereabouts): Order[] {
  const ids = orderId === undefined ? candidates : [orderId];
  return ids ? ids.flatMap((id) => message.order(id) ?? []) : message.orders;
}

export const hasAddress = (clause: Clause): boolean => clause.hasAddress;

/** The new address in these clauses. Where a message has one only, it serves all of its requests. */
export function addressIn(message: Message, clauses: Clause[]): FoundAddress | undefined {
  const { text } = message.writing;
  const own = clauses.filter(hasAddress).length;
  if (own === 0 || own === message.clauses.filter(hasAddress).length) return message.address ?? message.addressIn(text);
  const body = clauses.filter((clause) => !clause.inSubject || clause.hasAddress);
  const [first, last] = [body[0]!, body.at(-1)!];
  return message.addressIn(text.slice(first.token(first.from).start, last.token(last.to - 1).end));
}

function goodsOf(order: Order, clauses: Clause[], route: FlowRoute, { problem }: Details): Goods {
  // A refund of what has not shipped is a cancellation.
  if (route === 'cancel' || (route === 'refund' && order.status === 'unfulfilled'))
    return goodsCancelled(order, clauses);
  if (problem === 'not_received' && order.shipments.length <= 1) return { scope: 'whole', sure: true };
  return goodsMeant(order, clauses, route, problem);
}

/** The goods meant in each order that the request may be about. */
function goodsIn(orders: Order[], clauses: Clause[], route: FlowRoute, details: Details): Goods {
  const fitting = orders.filter(
    ({ status }) => status !== 'cancelled' && (route === 'cancel') === (status === 'unfulfilled'),
  );
  const weighed = (fitting.length > 0 ? fitting : orders).slice(0, MOST_ORDERS_WEIGHED);
  const readings = weighed.map((order) => goodsOf(order, clauses, route, details));
  const items = readings.flatMap((reading) => reading.items ?? []);
  const allWhole = readings.length > 0 && readings.every(({ scope }) => scope === 'whole');
  return {
    items: items.length > 0 ? items : undefined,
    scope: readings.some(({ scope }) => scope === 'part') ? 'part' : allWhole ? 'whole' : undefined,
    sure: readings.every(({ sure }) => sure),
  };
}

/** Whether the customer speaks of goods that are not in the order, so that another order may be meant. */
export function namesOtherGoods(orders: Order[], clauses: Clause[], numbered: boolean): boolean {
  const named = clauses.flatMap(({ references }) => references.filter((each) => isTelling(each) && !isSpared(each)));
  if (named.length === 0) return false;
  const own = orders.slice(0, MOST_ORDERS_WEIGHED).flatMap((order) => mentionsOf(order, clauses));
  const ownTokens = new Set(own.map(({ token }) => token));
  const strangers = named.filter(({ token }) => !ownTokens.has(token));
  if (own.length === 0) return strangers.some((stranger) => !numbered || isPointed(stranger));
  return strangers.some(({ role, clause }) => role === 'asked' && !clause.affirms('wrong'));
}

/** "The theremin is broken", "return the theremin". */
function pointsAtUnknown(clause: Clause): boolean {
  if (!isPointed(clause) || clause.namesProduct || clause.hasAddress || clause.has('redirect', 'parcel', 'reason'))
    return false;
  const nouns = clause.cues.filter(({ label, to }) => label === 'determiner' && clause.isUnknown(to));
  return nouns.some(({ from }) => clause.role === 'asked' || from === clause.from);
}

/** Whether the words may be about an order that we cannot see, or another of the customer's. */
function mayMeanAnother(message: Message, clauses: Clause[], where: Whereabouts, orders: Order[]): boolean {
  const numbered = where.orderId !== undefined;
  if (namesOtherGoods(orders, clauses, numbered)) return true;
  const products = clauses.flatMap(({ references }) => references.filter(({ token }) => token.item));
  if (numbered || products.some((product) => isFirm(product) && product.token.item!.hits.length > 0)) return false;
  const chosenLoosely = where.candidates !== undefined && message.orders.length > 1 && products.length > 0;
  return chosenLoosely || clauses.some((clause) => !clause.namesOrder && pointsAtUnknown(clause));
}

/** "The manual is missing" and "the lid is missing" are no reason to pay for the product. */
function faultsNoProduct(clauses: Clause[]): boolean {
  const complaints = clauses.filter((clause) => !clause.inSubject && clause.affirms(...PROBLEMS));
  const lacksPart = (clause: Clause): boolean => {
    const missing = clause.affirmed('missing');
    if (!missing || !clause.namesProduct) return !!missing && pointsAtUnknown(clause);
    // "The kettle is missing its filter", "four screws are missing from the shelf".
    const countsParts = countsIn(clause).some(
      ({ at }) => clause.isStrange(at + 1) && !clause.source.tokens[at + 2]?.item,
    );
    return (
      countsParts || (clause.references.every(({ at }) => at < missing.from) && clause.strangeWords(missing.to) > 0)
    );
  };
  const isBeside = (clause: Clause): boolean => clause.has('otherBusiness') || lacksPart(clause);
  // Beside a wish to return the goods, a fault in something unnamed may be no fault of theirs.
  const isUnplaced = (clause: Clause): boolean => clause.hasUnknownNoun && !clause.namesProduct;
  const returning = someAffirms(clauses, 'giveBack', 'unwanted');
  return complaints.length > 0 && complaints.every((clause) => isBeside(clause) || (returning && isUnplaced(clause)));
}

function isChasing(clauses: Clause[], orders: Order[]): boolean {
  if (!clauses.some((clause) => !clause.aside && (clause.affirms('chasing') || awaitsMoney(clause)))) return false;
  // "I want to return it; when will I get my money?" asks for a new return.
  const returning = clauses.filter((clause) => clause.affirms('giveBack'));
  if (returning.every((clause) => clause.inSubject || clause.has('chasing'))) return true;
  return orders.some(({ returns }) => returns.length > 0) && !returning.some((clause) => clause.has('want'));
}

function describeClaim(clauses: Clause[], orders: Order[]): Described {
  const { problem, sure: clear } = problemIn(clauses, orders.length === 1 ? orders[0] : undefined);
  const remedy = remedyIn(clauses);
  const { items, scope, sure } = goodsIn(orders, clauses, 'claim', { problem });
  // With no remedy named, the complaint itself is what must be plain.
  const verbs = remedy ? undefined : PROBLEMS;
  const plain = clear && sure && !faultsNoProduct(clauses) && isPlain('claim', clauses, verbs);
  return { details: { problem, remedy, items, scope }, plain };
}

function describeWrite(message: Message, route: FlowRoute, clauses: Clause[], orders: Order[]): Described {
  if (route === 'claim') return describeClaim(clauses, orders);
  if (route === 'address') {
    // After "sorry, 19 not 9" or "I moved out of", the address that we found is not worth proposing.
    const corrected = someHas(clauses.slice(clauses.findLastIndex(hasAddress) + 1), 'correction', 'afterthought');
    const giving = clauses.filter(hasAddress);
    const stale = giving.length > 0 && (corrected || giving.every(({ aside }) => aside));
    const found = stale ? undefined : addressIn(message, clauses);
    return { details: { address: found?.change }, plain: (found?.sure ?? true) && isPlain(route, clauses) };
  }
  const chasing = (route === 'refund' && isChasing(clauses, orders)) || undefined;
  const { items, scope, sure } = goodsIn(orders, clauses, route, {});
  return { details: { chasing, items, scope }, plain: sure && isPlain(route, clauses) };
}

/** Everything that these clauses say about one request. */
export function describe(message: Message, route: FlowRoute, clauses: Clause[], where: Whereabouts): Request {
  if (route === 'tracking') return { route, details: withoutGaps(where), plain: true };
  const orders = ordersAllowed(message, where);
  const { details, plain } = describeWrite(message, route, clauses, orders);
  // Money for goods that the store has taken back is owed however it is asked for.
  const owed = details.chasing === true && orders.length === 1 && orders[0]!.returns.length > 0;
  return {
    route,
    details: withoutGaps({ ...where, ...details }),
    plain: owed || (plain && !mayMeanAnother(message, clauses, where, orders)),
  };
}
