import type { Order } from '../../domain/order';
import type { FlowRoute } from '../../domain/request';
import type { Cue } from '../words/vocabulary';
import { someAffirms, someHas, type Clause } from './clause';
import { PROBLEMS } from './cues';
import { CLAUSE_ALONE, hasArrived } from './routes';

/** The routes found for one order, what is said of it, and the state of the orders that it may be. */
class Overlap {
  readonly arrived: boolean;
  readonly delivered: boolean;
  readonly underWay: boolean;
  readonly sentBack: boolean;
  readonly faulty: boolean;
  readonly absent: boolean;

  constructor(
    readonly routes: Set<FlowRoute>,
    readonly clauses: Clause[],
    readonly orders: Order[],
  ) {
    const are = (test: (order: Order) => boolean): boolean => orders.length > 0 && orders.every(test);
    this.arrived = are(hasArrived);
    this.delivered = are(({ status }) => status === 'delivered');
    this.underWay = are((order) => !hasArrived(order));
    this.sentBack = are(({ returns }) => returns.length > 0);
    this.faulty = this.says('damaged', 'wrong', 'missing');
    this.absent = this.says('notReceived', 'saysDelivered');
  }

  says(...labels: Cue[]): boolean {
    return someAffirms(this.clauses, ...labels);
  }

  replace(route: FlowRoute, by: FlowRoute): void {
    if (this.routes.delete(route)) this.routes.add(by);
  }
}

/** "Where is it?" is about money once goods went back, and about a loss once a parcel counts as delivered. */
function followOrderState(overlap: Overlap): void {
  const { routes, clauses, sentBack, faulty } = overlap;
  if (sentBack && someHas(clauses, 'money', 'chasing', 'giveBack') && !overlap.says('replace')) {
    overlap.replace('tracking', 'refund');
    if (!faulty || overlap.says('chasing')) overlap.replace('claim', 'refund');
  } else if (overlap.absent && overlap.arrived) {
    const onlyAsksWhere = overlap.says('whereabouts') && !overlap.says('money', 'replace', 'saysDelivered');
    if (routes.has('claim') || (overlap.says('notReceived') && !onlyAsksWhere)) overlap.replace('tracking', 'claim');
    if (!overlap.says('chasing')) overlap.replace('refund', 'claim');
  }
  // Where goods are still wanted, "delivered" is no answer.
  if (overlap.delivered && overlap.says('send', 'replace') && (overlap.says('got') || !overlap.says('whereabouts')))
    overlap.replace('tracking', 'claim');
  // Faulty goods are paid for or replaced without a return, however the customer words the wish.
  if (!sentBack && !overlap.underWay && overlap.says('damaged', 'missing')) overlap.replace('refund', 'claim');
}

/** "Wrong size, please send a label" blames nobody, where "you sent the wrong size" does. */
function isOwnWrongChoice(overlap: Overlap): boolean {
  const faults = overlap.clauses.filter((clause) => clause.affirms(...PROBLEMS));
  const blames = (clause: Clause): boolean =>
    clause.affirms('damaged', 'missing', 'notReceived', 'saysDelivered', 'send') ||
    clause.cues.filter(({ label }) => label === 'wrong').length > 1 ||
    clause.scores.claim >= CLAUSE_ALONE;
  return (
    faults.length > 0 && overlap.says('giveBack', 'unwanted') && !overlap.says('replace', 'got') && !faults.some(blames)
  );
}

/** What a claim comes to where there is nothing to claim for: `null` is nothing, and `undefined` leaves it a claim. */
function insteadOfClaim(overlap: Overlap): FlowRoute | null | undefined {
  const { routes, faulty } = overlap;
  if (isOwnWrongChoice(overlap)) return 'refund';
  if (overlap.underWay) {
    if (routes.has('cancel') || routes.has('address') || routes.has('tracking')) return null;
    if (!faulty && !overlap.says('saysDelivered')) return routes.has('refund') ? 'refund' : 'tracking';
  }
  const sendsBack = overlap.says('unwanted', 'chasing') || (routes.has('refund') && overlap.says('giveBack'));
  return sendsBack && !faulty && !overlap.absent ? 'refund' : undefined;
}

function settleClaim(overlap: Overlap): void {
  const { routes } = overlap;
  const instead = insteadOfClaim(overlap);
  if (instead !== undefined) routes.delete('claim');
  if (instead) routes.add(instead);
  if (!routes.has('claim')) return;
  for (const route of ['tracking', 'refund', 'cancel'] as const) routes.delete(route);
  if (overlap.absent) routes.delete('address');
}

function settleCancellation(overlap: Overlap): void {
  const { routes, clauses } = overlap;
  if (routes.has('refund')) routes.delete(overlap.delivered && overlap.says('giveBack') ? 'cancel' : 'refund');
  if (!clauses.some((clause) => clause.has('hedge') || clause.asks)) routes.delete('tracking');
  // "Wrong address, cancel it" gives a reason.
  const redirects = (clause: Clause): boolean =>
    clause.hasAddress || (clause.affirms('redirect') && clause.has('want', 'polite', 'hedge', 'or'));
  if (!clauses.some((clause) => !clause.inSubject && redirects(clause))) routes.delete('address');
}

const asksWhere = (clause: Clause): boolean =>
  clause.affirms('whereabouts') && (clause.asks || clause.has('want', 'hedge', 'question'));

/** Settles what overlapping routes about one order come to. `orders` are those it may be. */
export function reconcile(routes: Set<FlowRoute>, clauses: Clause[], orders: Order[]): FlowRoute[] {
  const overlap = new Overlap(routes, clauses, orders);
  followOrderState(overlap);
  if (routes.has('claim')) settleClaim(overlap);
  if (routes.has('cancel')) settleCancellation(overlap);
  if (routes.has('refund') && (!overlap.underWay || overlap.says('chasing'))) routes.delete('tracking');
  // A question about a parcel on its way is seldom settled by how to return it.
  const shipped = orders.length === 1 && overlap.underWay && orders[0]!.status === 'shipped';
  if (routes.has('refund') && shipped && clauses.some(({ asks }) => asks)) routes.add('tracking');
  if (routes.has('address') && !clauses.some(asksWhere)) routes.delete('tracking');
  return [...routes];
}
