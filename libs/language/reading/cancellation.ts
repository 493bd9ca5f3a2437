import type { Order } from '../../domain/order';
import type { Clause } from './clause';
import { goodsMeant, takesWholeOrder, type Goods } from './goods';
import { hasStrangeObject } from './instruction';
import { isTelling, itemsOf, mentionsOf, type Mention } from './mentions';
import { countsIn } from './quantity';

function namesSomethingElse(clause: Clause): boolean {
  if (clause.namesStrangeGoods) return true;
  const verb = clause.affirmed('cancel', 'money');
  return !!verb && clause.is(verb.to, 'determiner') && !clause.has('whole') && hasStrangeObject(clause, verb);
}

/** Whether a clause leaves some of the order's `units` out of the cancellation. */
function holdsBack(clause: Clause, units: number): boolean {
  const asks = clause.role === 'asked';
  // "…but ship the rug"
  if (clause.affirms('send') && clause.namesProduct && !clause.has('cancel', 'money')) return true;
  if (asks && (clause.has('some', 'except', 'single') || namesSomethingElse(clause))) return true;
  // "The other order" and "only one order" count orders and not goods.
  if (clause.has('order')) return false;
  if (clause.has('rest') && (asks || (clause.affirms('keep', 'send') && clause.references.length === 0))) return true;
  const limits = clause.has('only') || (asks && !clause.has('both'));
  return limits && countsIn(clause).some(({ value }) => value < units);
}

/** "The lamp order" and "the lamp one" name a product to say which order is meant. */
const identifiesOrder = ({ clause, at }: Mention): boolean =>
  clause.is(at + 1, 'order') || clause.source.tokens[at + 1]?.word === 'one' || clause.has('whole');

/** A cancellation is of the whole order unless the words hold something back. */
export function goodsCancelled(order: Order, clauses: Clause[]): Goods {
  const units = order.items.reduce((sum, { quantity }) => sum + quantity, 0);
  if (units === 1) return { scope: 'whole', sure: true };
  const mentions = mentionsOf(order, clauses).filter(isTelling);
  if (mentions.some(({ role }) => role === 'kept') || clauses.some((clause) => holdsBack(clause, units))) {
    return { scope: 'part', sure: true };
  }

  const objects = mentions.filter(({ role }) => role === 'asked');
  const cancelsOrder = (clause: Clause): boolean =>
    clause.role === 'asked' && (takesWholeOrder(clause) || clause.has('whole'));
  const meansOrder =
    objects.length > 0 ? objects.every(identifiesOrder) : mentions.length === 0 || clauses.some(cancelsOrder);
  if (meansOrder) {
    const keepsSomething = clauses.some((clause) => clause.affirms('keep') && clause.references.length === 0);
    return { scope: 'whole', sure: !keepsSomething };
  }

  const lines = itemsOf(objects.length > 0 ? objects : mentions);
  if (lines.length === order.items.length) {
    const { items = [] } = goodsMeant(order, clauses, 'cancel');
    return {
      scope: 'whole',
      sure: objects.some(({ clause }) => cancelsOrder(clause)) || items.every(({ quantity }) => quantity),
    };
  }
  // "My order for the lamp" and "the lamp is late, cancel it" may mean the lamp or its order.
  const mayMeanOrder =
    objects.length > 0
      ? objects.every(({ clause }) => cancelsOrder(clause) && !clause.has('only'))
      : mentions.every(({ role }) => role !== 'faulted');
  if (mayMeanOrder) return { scope: 'whole', sure: false };
  return { items: lines.map(({ id }) => ({ orderId: order.id, id })), scope: 'part', sure: true };
}
