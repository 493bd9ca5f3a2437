import { balanceOf } from '../../domain/balance';
import type { Order } from '../../domain/order';
import type { OpenRequest } from '../../domain/reading';
import type { Details, NamedItem } from '../../domain/request';
import { goodsCancelled } from './cancellation';
import { isSpared, someHas, type Clause } from './clause';
import { namesOtherGoods } from './details';
import { goodsMeant, type Goods } from './goods';
import { itemsOf, mentionsOf, type Mention } from './mentions';
import { countsIn } from './quantity';

/** An answer, and the request's details as they stand before its goods are read. */
interface Revision {
  order: Order;
  open: OpenRequest;
  details: Details;
  clauses: Clause[];
  mentions: Mention[];
  /** The goods of this order that were named or proposed. */
  before: NamedItem[];
}

interface AmendedGoods {
  changes?: Details;
  sure: boolean;
}

const holds = (items: { id: string }[], { id }: { id: string }): boolean => items.some((item) => item.id === id);

export const sameItems = (a: NamedItem[] = [], b: NamedItem[] = []): boolean =>
  a.length === b.length &&
  a.every(({ id, quantity }) => b.some((other) => other.id === id && other.quantity === quantity));

const cancels = ({ open, order }: Revision): boolean => open.route === 'cancel' || order.status === 'unfulfilled';

/** In an answer, naming a product is asking for it, unless a negation follows: "el delantal no". */
const asRequests = (clauses: Clause[]): Clause[] =>
  clauses.map((clause) => {
    if (clause.role !== 'neutral' && clause.role !== 'background') return clause;
    return clause.inRole(clause.namesProduct && clause.is(clause.to - 1, 'negation') ? 'kept' : 'asked');
  });

/** "Only the blue thing" narrows the goods to we know not what. */
const narrowsBlindly = (clause: Clause): boolean =>
  clause.has('only', 'except', 'but') &&
  clause.has('determiner') &&
  !clause.has('order') &&
  (clause.unknownWords() > 0 || clause.namesProduct);

/** "Yes, the ugly ones" picks goods that we cannot tell. */
export const picksBlindly = (clause: Clause): boolean =>
  clause.is(clause.from, 'determiner') && clause.isStrange(clause.from + 1) && clause.references.length === 0;

function withNothingNamed(revision: Revision): AmendedGoods {
  const { order, clauses, before } = revision;
  if (order.items.length === 1 && order.items[0]!.quantity === 1) return { sure: true };
  const narrows = clauses.some(narrowsBlindly);
  if (narrows && before.length !== 1) return { changes: { items: undefined, scope: 'part' }, sure: false };
  if (before.length === 1 && before[0]!.quantity !== 1 && (narrows || clauses.some(picksBlindly))) {
    return { changes: { items: [{ ...before[0]!, quantity: undefined }] }, sure: false };
  }
  const isPart = cancels(revision) && namesOtherGoods([order], clauses, false);
  return { changes: isPart ? { scope: 'part' } : {}, sure: !narrows };
}

function amendCancellation({ order, open, details, clauses }: Revision): AmendedGoods {
  const confirming = open.question === 'confirm';
  // Elsewhere, naming a product may only say which order is meant.
  const { scope, sure } = goodsCancelled(order, confirming ? asRequests(clauses) : clauses);
  const narrows = clauses.some((clause) => clause.has('only') && clause.namesProduct);
  const isPart = scope === 'part' || (narrows && !sure && order.items.length > 1);
  const restated = isPart || details.scope === undefined || (sure && someHas(clauses, 'whole'));
  return { changes: restated ? { scope: isPart ? 'part' : scope, items: undefined } : {}, sure: sure || confirming };
}

function picksEveryLine({ order, open, mentions, clauses, before }: Revision): boolean {
  // Asked how many mugs, "all of them" are mugs.
  if (open.question !== 'which_items' || mentions.length + before.length > 0 || someHas(clauses, 'except', 'negation'))
    return false;
  return someHas(clauses, 'all') || (order.items.length === 2 && someHas(clauses, 'both'));
}

/** The answer picks no line: it means everything, or takes some out of the proposal. */
function withNoLinePicked({ scope, sure }: Goods, { order, mentions, clauses, before }: Revision): AmendedGoods {
  if (scope === 'whole') {
    const all = order.items.map(({ id, quantity }) => ({ orderId: order.id, id, quantity }));
    return sameItems(all, before) ? { sure } : { changes: { items: undefined, scope }, sure: true };
  }
  const dropped = itemsOf(mentions);
  const left = before.filter((item) => !holds(dropped, item));
  const keepsSome = dropped.some(({ quantity }) => quantity > 1) && clauses.flatMap(countsIn).length > 0;
  if (left.length === 0 || keepsSome || !mentions.every(isSpared))
    return { changes: { items: undefined, scope }, sure: false };
  const units = left.reduce((sum, { quantity = 1 }) => sum + quantity, 0);
  const countsAgree = clauses.flatMap(countsIn).every(({ value }) => value === units || value === left.length);
  return { changes: { items: left }, sure: mentions.length > 0 || (countsAgree && !someHas(clauses, 'some')) };
}

function withLinesPicked(picked: NamedItem[], sure: boolean, { order, clauses, before }: Revision): AmendedGoods {
  // An item that this ticket has already dealt with is only repeated.
  const fresh = picked.filter((item) => holds(before, item) || balanceOf(order, item.id).free > 0);
  const recounts = clauses.some((clause) => clause.has('some', 'except') || countsIn(clause).length > 0);
  const named = (fresh.length > 0 ? fresh : picked).map((item) => ({
    ...item,
    quantity: item.quantity ?? (recounts ? undefined : before.find(({ id }) => id === item.id)?.quantity),
  }));
  // "Yes, and the gloves too" adds to the proposal.
  const adds =
    !picked.some((item) => holds(before, item)) &&
    clauses.some((clause) => clause.references.length > 0 && (clause.has('also') || clause.is(clause.from, 'and')));
  const items = adds ? [...before, ...named] : named;
  // Naming one of several proposed products, with no "only", may be a loose way to agree to all.
  const dropsUnasked =
    before.some((item) => !holds(items, item)) &&
    !someHas(clauses, 'only', 'no', 'but', 'except', 'negation', 'keep', 'fine', 'correction');
  return { changes: { items, scope: undefined }, sure: (sure || sameItems(items, before)) && !dropsUnasked };
}

/** In "yes, but skip the apron" an unknown word says what becomes of the goods. */
const hasUnreadVerb = (clause: Clause): boolean =>
  clause.role === 'neutral' && (clause.namesProduct || countsIn(clause).length > 0) && clause.strangeWords() > 0;

function amendLines(revision: Revision): AmendedGoods {
  const { order, open, details, clauses, mentions, before } = revision;
  if (picksEveryLine(revision)) {
    return { changes: { items: undefined, scope: 'whole' }, sure: order.items.every(({ quantity }) => quantity === 1) };
  }
  const proposed = order.items.filter((item) => holds(before, item));
  const goods = goodsMeant(order, asRequests(clauses), open.route, details.problem, proposed);
  const parcelLost = details.problem === 'not_received';
  const narrows = goods.scope !== 'whole' && someHas(clauses, 'only', 'but', 'rest');
  if (parcelLost && order.shipments.length <= 1 && !narrows) return { sure: true };
  // "Yes, but not the blue one" takes from the proposal, and adds nothing from the rest of the order.
  const takesAway = before.length > 1 && mentions.length > 0 && mentions.every(isSpared) && !someHas(clauses, 'whole');
  if (takesAway) return withNoLinePicked({ sure: true }, revision);
  if (!goods.items) return withNoLinePicked(goods, revision);
  const drops = before.some(
    ({ id, quantity }) => !goods.items!.some((item) => item.id === id && (item.quantity ?? quantity) === quantity),
  );
  if (open.question === 'confirm' && drops && clauses.some(hasUnreadVerb)) {
    return { changes: { items: undefined, scope: 'part' }, sure: false };
  }
  const { changes, sure } = withLinesPicked(goods.items, goods.sure, revision);
  const someCame = parcelLost && goods.items.length < order.items.length;
  return { changes: someCame ? { ...changes, problem: 'missing' } : changes, sure };
}

/** What an answer makes of the goods. `touches` is false where it does not speak of them. */
export function amendGoods(
  order: Order,
  open: OpenRequest,
  details: Details,
  clauses: Clause[],
): AmendedGoods & { touches: boolean } {
  const mentions = mentionsOf(order, asRequests(clauses));
  const before = details.items?.filter(({ orderId }) => orderId === order.id) ?? [];
  const revision = { order, open, details, clauses, mentions, before };
  const touches =
    mentions.length > 0 ||
    someHas(clauses, 'whole', 'all', 'some', 'single', 'rest', 'except') ||
    clauses.flatMap(countsIn).length > 0;
  if (!touches) return { ...withNothingNamed(revision), touches };
  return { ...(cancels(revision) ? amendCancellation(revision) : amendLines(revision)), touches };
}
