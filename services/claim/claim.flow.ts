import {
  balanceOf,
  hasFailedRefund,
  isWholeOrder,
  refundable,
  standingRefunds,
  touches,
  units,
  valueOf,
} from '../../libs/domain/balance';
import {
  allLost,
  daysBetween,
  deliveredWithin,
  isLost,
  isUnderWay,
  lastDelivery,
  lostLines,
  parcelsWith,
} from '../../libs/domain/delivery';
import type { Note } from '../../libs/domain/note';
import type { Line, Order, Shipment } from '../../libs/domain/order';
import type { Details } from '../../libs/domain/request';
import { askWhichItems, chooseLines, namedItems, withLines, type Choice } from '../../libs/flow/choose';
import { handOver, tell, type Decision, type Situation } from '../../libs/flow/decision';
import { alreadyCancelled, alreadyRefunded, alreadyReshipped, goodsOf } from '../../libs/flow/notes';
import { requestFlow } from '../../libs/flow/request-flow';

const isAbsent = ({ problem }: Details): boolean => problem === 'not_received' || problem === 'missing';

/** The lost units that the complaint can be about. Goods that are said to be damaged have arrived. */
const lostFor = (order: Order, details: Details): Line[] =>
  isAbsent(details) || allLost(order) ? lostLines(order) : [];

/** The lines that the claim is about, or undefined when the customer must say. */
function affected(order: Order, { details, goodsShown }: Situation): Choice | undefined {
  const named = namedItems(order, details);
  const lost = lostFor(order, details);
  // One item stands for all of its lost parcel, until the customer has seen the list and picked from it.
  const picked = goodsShown && named.length > 0;
  if (lost.length > 0 && !picked && named.every((item) => touches({ items: lost }, [item]))) {
    return { lines: lost, sure: details.scope !== 'part' };
  }
  if (details.problem !== 'not_received') return chooseLines(order, details);

  // One of several parcels may be meant, and a parcel named by one item may have held others.
  if (order.shipments.length > 1 && named.length === 0 && details.scope !== 'whole') return undefined;
  const choice = chooseLines(order, { ...details, scope: 'whole' });
  return (
    choice && { ...choice, sure: choice.sure && (order.shipments.length > 1 || isWholeOrder(order, choice.lines)) }
  );
}

/** Why goods in these parcels cannot be claimed for, if they cannot. */
function obstacle(order: Order, parcels: Shipment[], { details, policy, wroteAt }: Situation): Decision | undefined {
  const stillComing = order.status === 'unfulfilled' || parcels.some(isUnderWay);
  if (stillComing && isAbsent(details)) return { do: 'reroute', route: 'tracking' };
  if (!lastDelivery(parcels)) return handOver('order_disagrees');
  return deliveredWithin(parcels, policy.days.claims, wroteAt) ? undefined : handOver('claim_too_late');
}

/** What was already done about these lines, or undefined where that does not answer the claim. */
function alreadySettled(order: Order, lines: Line[], { policy, wroteAt }: Situation): Note[] | undefined {
  const refunds = standingRefunds(order).filter((refund) => touches(refund, lines));
  const reshipments = order.reshipments.filter((reshipment) => touches(reshipment, lines));
  const covered = lines.every(({ id, quantity }) => units([...refunds, ...reshipments], id) >= quantity);
  // After a few days the complaint may be about the replacement, or about other units of the line.
  const othersLeft = lines.some(({ id }) => balanceOf(order, id).free > 0);
  const fresh = [...reshipments, ...(othersLeft ? refunds : [])].every(
    ({ createdAt }) => daysBetween(createdAt, wroteAt) <= policy.days.replacementUnderWay,
  );
  if (!covered || !fresh) return undefined;
  return [
    ...refunds.map((refund) => alreadyRefunded(order, refund)),
    ...reshipments.map((reshipment) => alreadyReshipped(order, reshipment)),
  ];
}

function compensate(order: Order, { lines: items, sure }: Choice, { details }: Situation): Decision {
  const { id: orderId, currency } = order;
  const nothingCame = isWholeOrder(order, items) && (details.problem === 'not_received' || allLost(order));
  const amount = valueOf(order, items) + (nothingCame ? order.shipping : 0);
  const cannotRefund = amount === 0 || hasFailedRefund(order, items);
  if (amount > refundable(order) || (cannotRefund && details.remedy !== 'reship')) return handOver('order_disagrees');

  if (!details.remedy) {
    const note: Note = { kind: 'which_remedy', orderId, goods: goodsOf(order, items), refund: { amount, currency } };
    return { do: 'ask', question: 'which_remedy', note, details: sure ? withLines(details, orderId, items) : details };
  }
  return {
    do: 'write',
    sure,
    write:
      details.remedy === 'refund'
        ? { tool: 'refund', input: { orderId, amount, currency, reason: 'claim', items } }
        : { tool: 'reship', input: { orderId, items } },
  };
}

function decide(order: Order, situation: Situation): Decision {
  const { details } = situation;
  if (order.status === 'cancelled')
    return isAbsent(details) ? tell(alreadyCancelled(order)) : handOver('order_disagrees');

  // The customer may say yes to any offer, so none is made for a fault that nobody has named.
  if (!details.problem && !allLost(order)) return obstacle(order, order.shipments, situation) ?? handOver('unclear');

  const choice = affected(order, situation);
  if (!choice) return obstacle(order, order.shipments, situation) ?? askWhichItems('claim', order);
  const { lines } = choice;
  const lost = [{ items: lostFor(order, details) }];
  for (const line of lines.filter(({ id, quantity }) => quantity > units(lost, id))) {
    const stop = obstacle(order, parcelsWith(order, [line]), situation);
    if (stop) return stop;
  }

  // Nothing tells a second report of the same two plates from two more, so a line is paid for once.
  const touchedBefore = lines.some(({ id, quantity }) => {
    const { compensated, free } = balanceOf(order, id);
    return compensated > 0 || free < quantity;
  });
  if (!touchedBefore) return compensate(order, choice, situation);
  const settled = alreadySettled(order, lines, situation);
  return settled ? tell(...settled) : handOver('already_compensated');
}

export const claimFlow = requestFlow({
  route: 'claim',
  fits: [
    ({ shipments }, { details, policy, wroteAt }) =>
      deliveredWithin(shipments, policy.days.claims, wroteAt) ||
      (shipments.some(isLost) && (isAbsent(details) || !details.problem)),
    ({ status }, { details }) => details.problem === 'not_received' && status === 'shipped',
  ],
  asks: ['which_items', 'which_remedy'],
  writes: ['refund', 'reship'],
  asksTowards: ({ remedy }) => (remedy ? [remedy] : ['refund', 'reship']),
  reroutes: true,
  decide,
});
