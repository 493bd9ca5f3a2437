import type { Order } from '../../libs/domain/order';
import { limitTo } from '../../libs/platform/limit';
import { until } from '../support/until';
import type { Scene } from './disasters';
import { PATIENCE_MS } from './fleet';
import type { Visit } from './traffic';

/** What the store's own record shows. */
function writesOn({ returns, refunds, reshipments, address }: Order) {
  return returns.length + refunds.length + reshipments.length + Number(address.line1.includes('Birch'));
}

async function finished({ fleet, receiver }: Scene, id: string) {
  const isDelivered = ({ id: replyId }: { id: string }) =>
    receiver.posts(id, 'ticket.replied').some(({ accepted, data }) => accepted && data.replyId === replyId);
  const read = async () => (await fleet.call('INGEST_KEY', `GET /v1/tickets/${id}`)).body;
  const isFinished = ({ status, replies }: any) =>
    ['resolved', 'escalated'].includes(status) && replies.every(isDelivered);
  return until(read, isFinished, PATIENCE_MS).catch(() => undefined);
}

function faultsOf({ errand, order, wroteUnapproved }: Visit, tickets: any[], { store }: Scene) {
  const writes = writesOn(order);
  const resolved = tickets.every((ticket) => ticket?.status === 'resolved');
  return {
    lost: tickets.includes(undefined),
    // A repeated cancellation or address leaves no second record, but it does come under a second key.
    repeated: writes > 1 || new Set(store.keysSent(order)).size > 1,
    unapproved: wroteUnapproved || writes > errand.writes,
    overpaid: order.refunds.reduce((sum, { amount }) => sum + amount, 0) > order.total,
    promisedOnly: resolved && writes < errand.writes,
    leftToPerson: !resolved && errand.decision !== 'reject',
  };
}

/** Counts the customers to whom each kind of fault happened. */
export async function verdictOn(scene: Scene) {
  const { visits } = scene.traffic;
  const limit = limitTo(64);
  const tickets = await Promise.all(
    visits.map(({ ticketIds }) => limit(() => Promise.all(ticketIds.map((id) => finished(scene, id))))),
  );
  const counts = { lost: 0, repeated: 0, unapproved: 0, overpaid: 0, promisedOnly: 0, leftToPerson: 0 };
  visits.forEach((visit, index) => {
    for (const [fault, happened] of Object.entries(faultsOf(visit, tickets[index]!, scene)))
      if (happened) counts[fault]++;
  });
  return counts;
}
