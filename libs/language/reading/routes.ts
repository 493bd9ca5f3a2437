import { isLost } from '../../domain/delivery';
import type { Order } from '../../domain/order';
import { FLOW_ROUTES, type FlowRoute } from '../../domain/request';
import type { Cue } from '../words/vocabulary';
import { someHas, type Clause } from './clause';
import { awaitsMoney } from './complaint';
import { PROBLEMS } from './cues';
import { takesBack } from './doubts';

/** The words that bear the classifier out. They never choose a route on their own. */
const WITNESSES: Record<FlowRoute, [Cue, ...Cue[]]> = {
  tracking: ['whereabouts', 'notReceived'],
  refund: ['giveBack', 'money', 'chasing'],
  address: ['redirect'],
  cancel: ['cancel'],
  claim: PROBLEMS,
};

/** Routes that the classifier mistakes for one another, and that the words and the order's state tell apart. */
const NEIGHBOURS: Record<FlowRoute, FlowRoute[]> = {
  tracking: ['claim'],
  refund: ['claim', 'cancel'],
  address: [],
  cancel: ['refund'],
  claim: ['tracking', 'refund'],
};

export const CLAUSE_ALONE = 0.7;
/** Below this, the classifier's guess needs more than the order's state behind it. */
export const LIKELY = 0.45;
const SECOND_WRITE = 0.4;
const WITH_UNFIT_ORDER = 0.4;
const BESIDE_NEIGHBOUR = 0.25;
const WITH_FITTING_ORDER = 0.2;
const WITH_NAMED_ORDER = 0.04;
const MOST_WITNESSES = 8;

export const hasArrived = ({ status, shipments }: Order): boolean => status === 'delivered' || shipments.some(isLost);
export const isAwaited = ({ status }: Order): boolean => status === 'unfulfilled' || status === 'shipped';

const FITS: Record<FlowRoute, (order: Order) => boolean> = {
  tracking: isAwaited,
  refund: ({ status }) => status !== 'shipped',
  address: isAwaited,
  cancel: ({ status }) => status !== 'delivered',
  claim: hasArrived,
};

/** The score that a clause needs. An order of the customer's in a fitting state is evidence too, the more so if named. */
export function barFor(route: FlowRoute, orders: Order[], named: boolean): number {
  if (orders.some(FITS[route])) return named ? WITH_NAMED_ORDER : WITH_FITTING_ORDER;
  return named && orders.length > 0 ? WITH_UNFIT_ORDER : CLAUSE_ALONE;
}

/** A subscription can be cancelled or readdressed too, but nobody tracks one or finds it broken. */
const isNotOurs = (clause: Clause, route: FlowRoute): boolean =>
  route !== 'claim' && route !== 'tracking' && clause.has('notOurs');

export function witnesses(clause: Clause, route: FlowRoute): boolean {
  const said = clause.affirms(...WITNESSES[route]) || (route === 'refund' && awaitsMoney(clause));
  return said && !clause.aside && !isNotOurs(clause, route);
}

export const witnessesAny = (clause: Clause): boolean => FLOW_ROUTES.some((route) => witnesses(clause, route));
export const isWitnessed = (route: FlowRoute, clauses: Clause[]): boolean =>
  clauses.some((clause) => witnesses(clause, route));

const refuses = (clause: Clause, route: FlowRoute): boolean =>
  clause.denies(...WITNESSES[route]) || isNotOurs(clause, route);

/** `later` is what follows the last clause that asks for the route. */
function isRetracted(route: FlowRoute, later: Clause[]): boolean {
  const contradicts = (clause: Clause): boolean =>
    clause.references.length === 0 && clause.denies(WITNESSES[route][0]) && !clause.has('hedge');
  const withdraws = (clause: Clause): boolean => {
    if (clause.references.length > 0) return route === 'cancel' && clause.affirms('keep');
    return clause.has('withdrawal', 'keep') || (clause.has('no') && clause.has('want')) || refuses(clause, route);
  };
  const corrected = later.findIndex(takesBack);
  return later.some(contradicts) || (corrected >= 0 && later.slice(corrected).some(withdraws));
}

/** Whether the customer refuses this route, takes it back, or means something that is not an order. */
export function isRuledOut(route: FlowRoute, clauses: Clause[]): boolean {
  if (route === 'tracking') return false;
  const last = clauses.findLastIndex((clause) => witnesses(clause, route));
  if (last < 0 || (clauses[last]!.inSubject && route !== 'claim')) {
    return clauses.some((clause) => refuses(clause, route)) || someHas(clauses, 'withdrawal');
  }
  return (route === 'cancel' || route === 'refund') && isRetracted(route, clauses.slice(last + 1));
}

function isBorneOut(
  route: FlowRoute,
  clauses: Clause[],
  decided: FlowRoute[],
  barOf: (route: FlowRoute) => number,
): boolean {
  const witnessing = clauses.filter((clause) => witnesses(clause, route));
  if (witnessing.length === 0 || isRuledOut(route, clauses)) return false;
  if (decided.includes(route)) return true;
  let bar = barOf(route);
  if (decided.some((other) => NEIGHBOURS[other].includes(route))) bar = Math.min(bar, BESIDE_NEIGHBOUR);
  // A write beside a request that the classifier did find must stand on its own score.
  else if (route !== 'tracking' && decided.some((other) => isWitnessed(other, clauses)))
    bar = Math.max(bar, SECOND_WRITE);
  return witnessing.slice(0, MOST_WITNESSES).some(({ scores }) => scores[route] >= bar);
}

/** The routes that these clauses ask for, given what the classifier made of the whole message. */
export function routesIn(clauses: Clause[], decided: FlowRoute[], barOf: (route: FlowRoute) => number): Set<FlowRoute> {
  const routes = FLOW_ROUTES.filter((route) => isBorneOut(route, clauses, decided, barOf));
  const body = clauses.filter(({ inSubject }) => !inSubject);
  if (!routes.some((route) => isWitnessed(route, body))) return new Set(routes);
  // The subject only sums the body up, so it adds a route only by instructing, or by saying what is wrong.
  const telling = clauses.filter((clause) => !clause.inSubject || clause.has('want') || clause.references.length > 0);
  return new Set(routes.filter((route) => route === 'claim' || isWitnessed(route, telling)));
}
