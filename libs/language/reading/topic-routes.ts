import { FLOW_ROUTES, type FlowRoute } from '../../domain/request';
import { bestScore, someAffirms, someHas, unknownWordsIn, type Clause } from './clause';
import { ACTIONS } from './cues';
import { ordersAllowed } from './details';
import { takesBack } from './doubts';
import { hasStrangeOpening } from './instruction';
import type { Message } from './message';
import {
  barFor,
  CLAUSE_ALONE,
  isAwaited,
  isRuledOut,
  isWitnessed,
  LIKELY,
  routesIn,
  witnesses,
  witnessesAny,
} from './routes';
import { orderOf, type Topic } from './topics';

/** What is asked about each order. */
export type Routed = Map<Topic, Set<FlowRoute>>;

/** What is known beside the message's own words. */
export interface Background {
  /** The classifier's routes for the whole message. */
  decided: FlowRoute[];
  earlierOrderIds: string[];
  /** In an answer, the score at which one clause is enough for a route. */
  least?: number;
}

const WITHOUT_WITNESS = 0.15;
const FOR_IDLE_TOPIC = 0.4;
const FOR_BUSY_TOPIC = 0.8;
const FOR_LOOKING_UP = 0.2;

function barOf(message: Message, topic: Topic, route: FlowRoute, least = 1): number {
  if (least < 1 && route === 'tracking') return 0;
  const where = topic.orderId === undefined && !topic.candidates ? { orderId: message.impliedOrderIds()[0] } : topic;
  const named = where.orderId !== undefined || topic.candidates !== undefined;
  // Talk of invoices or passwords explains why the classifier held back.
  const elsewhere = someHas(topic.clauses, 'otherBusiness', 'notOurs');
  return Math.min(least, barFor(route, ordersAllowed(message, where), named && !elsewhere));
}

const isIdle = (routed: Routed): boolean => [...routed.values()].every(({ size }) => size === 0);

/** A subject that names no order belongs to none in particular. */
function dropHeadings(routed: Routed): void {
  for (const [{ clauses }, routes] of routed) {
    const own = clauses.filter(({ inSubject, references }) => !inSubject || references.length > 0);
    for (const route of routes) if (routes.size > 1 && !isWitnessed(route, own)) routes.delete(route);
  }
}

/** Gives a route that the classifier chose and no word bears out to the topic that scores highest. */
function placeUnwitnessed(message: Message, routed: Routed, route: FlowRoute): void {
  if ([...routed.values()].some((routes) => routes.has(route))) return;
  // "That should be 12345" and "deliver the missing one" correct no address.
  if (route === 'address' && !message.address && message.clauses.some(witnessesAny)) return;
  const open = [...routed].filter(([{ clauses }]) => !isRuledOut(route, clauses) && !isWitnessed(route, clauses));
  const anyScore = isIdle(routed) || (routed.size === 1 && route === 'claim');
  if (anyScore && open.length === 1) return void open[0]![1].add(route);
  const unread = (clause: Clause): boolean => !witnessesAny(clause) && clause.role !== 'kept';
  const [best] = open
    .map(([{ clauses }, routes]) => ({ routes, score: bestScore(clauses.filter(unread), route) }))
    .sort((a, b) => b.score - a.score);
  if (best && (anyScore || best.score >= (best.routes.size === 0 ? FOR_IDLE_TOPIC : FOR_BUSY_TOPIC)))
    best.routes.add(route);
}

/** "And the same for 12345", "and are the boots close?" */
function routesOfIdle(message: Message, topic: Topic, previous: Iterable<FlowRoute>): Iterable<FlowRoute> {
  const naming = topic.clauses.filter(({ references, role }) => references.length > 0 && role !== 'background');
  const body = naming.filter(({ inSubject }) => !inSubject);
  const order = message.order(orderOf(topic));
  const isScored = (route: FlowRoute): boolean =>
    bestScore(body, route) >= (route === 'tracking' ? FOR_LOOKING_UP : CLAUSE_ALONE) &&
    !isRuledOut(route, topic.clauses);
  if (topic.orderId !== undefined) {
    const scored = FLOW_ROUTES.find(isScored);
    if (scored) return [scored];
    if (naming.some((clause) => clause.has('also') && !clause.asks && clause.unknownWords() <= 1)) return previous;
  }
  // Looking a parcel up harms nobody, and leaving a question unanswered does.
  const askedAfter = body.some((clause) => clause.asks && !clause.has('otherBusiness', 'notOurs'));
  return order && isAwaited(order) && askedAfter ? ['tracking'] : [];
}

function routeIdleTopics(message: Message, routed: Routed): void {
  let previous: Iterable<FlowRoute> = [];
  for (const [topic, routes] of routed) {
    if (routes.size === 0) for (const route of routesOfIdle(message, topic, previous)) routes.add(route);
    if (routes.size > 0) previous = routes;
  }
}

/** Where the classifier held back, its best guess still stands if the customer has an order in the state for it. */
function addLikeliest(message: Message, routed: Routed): void {
  const [topic, routes] = [...routed].find(([{ orderId }]) => orderId !== undefined) ?? [...routed][0] ?? [];
  if (!topic || message.orders.length === 0 || someHas(message.clauses, 'otherBusiness', 'notOurs', 'withdrawal'))
    return;
  const scores = message.classifier.score(message.masked);
  const route = FLOW_ROUTES.reduce((best, next) => (scores[next] > scores[best] ? next : best));
  // Whoever asks about a product has an order in some state too, so that counts only beside a word for an action.
  const acts = someAffirms(message.clauses, ...ACTIONS, 'unwanted');
  // With no word for a fault or a remedy, any remark on delivered goods looks like a claim.
  if (!acts && (route === 'claim' || scores[route] < LIKELY)) return;
  const bar = barOf(message, topic, route) + WITHOUT_WITNESS;
  // A status would close the ticket, and leave an instruction that we could not read undone.
  const mayInstruct = scores.cancel >= WITHOUT_WITNESS && !message.clauses.some(({ asks }) => asks);
  const instructs = message.clauses.some((clause) => clause.has('please') && unknownWordsIn([clause]) > 2);
  if (route === 'tracking' && (mayInstruct || instructs)) return;
  if (scores[route] >= bar && !isRuledOut(route, topic.clauses)) routes!.add(route);
}

export function routeTopics(message: Message, topics: Topic[], { decided, least }: Background): Routed {
  const routed: Routed = new Map();
  for (const topic of topics) {
    routed.set(
      topic,
      routesIn(topic.clauses, decided, (route) => barOf(message, topic, route, least)),
    );
  }
  if (topics.length > 1) dropHeadings(routed);
  // Whoever asks for a replacement sends nothing back.
  const replacing = someAffirms(message.clauses, 'replace');
  for (const route of decided) placeUnwitnessed(message, routed, replacing && route === 'refund' ? 'claim' : route);
  if (!isIdle(routed)) routeIdleTopics(message, routed);
  else if (least === undefined) addLikeliest(message, routed);
  return routed;
}

/** "Cancel A. Sorry, I meant B": the request moves to the order named after the correction. Says whether there was one. */
export function followCorrection({ clauses }: Message, routed: Routed): boolean {
  if (routed.size < 2) return false;
  const first = clauses.findIndex((clause) => !clause.inSubject && witnessesAny(clause));
  const correction = first < 0 ? undefined : clauses.slice(first + 1).find(takesBack);
  if (!correction) return false;
  const namedAt = (topic: Topic): number =>
    topic.clauses.find((clause) => !clause.inSubject && clause.references.length > 0)?.from ?? 0;
  const [mistaken, routes] = [...routed].findLast(([topic]) => namedAt(topic) < correction.from) ?? [];
  const [, meant] = [...routed].find(([topic]) => namedAt(topic) >= correction.from) ?? [];
  if (mistaken && routes && meant && [...meant].every((route) => routes.has(route))) {
    for (const route of routes) meant.add(route);
    routed.delete(mistaken);
  }
  return true;
}

/** Whether these clauses only tell of the request having been made. */
function onlyRecalls(clauses: Clause[], route: FlowRoute): boolean {
  const asking = clauses.filter((clause) => !clause.inSubject && witnesses(clause, route));
  const isTold = ({ source, sentence, from }: Clause): boolean =>
    source.clauses.some((other) => other.sentence === sentence && other.from <= from && other.has('reported'));
  // No list holds every way to say "I asked", but each puts words of its own before the verb.
  const isRecalled = (clause: Clause): boolean => {
    const verb = clause.affirmed('cancel');
    return isTold(clause) || (!!verb && !clause.vocabulary.objectFirst && hasStrangeOpening(clause, verb));
  };
  return (
    asking.length > 0 && isRecalled(asking[0]!) && asking.every((clause) => isRecalled(clause) || !clause.namesOrder)
  );
}

/** "I wrote earlier to cancel A. Cancel B": the first may no longer stand, so it is not proposed. Says whether there was one. */
export function dropRecalled(routed: Routed): boolean {
  let dropped = false;
  for (const route of ['cancel', 'refund', 'address'] as const) {
    const topics = [...routed.keys()].filter((topic) => routed.get(topic)!.has(route));
    if (topics.length < 2) continue;
    const recalled = topics.filter(({ clauses }) => onlyRecalls(clauses, route));
    const named = new Set(topics.map(({ clauses }) => clauses.findLast((clause) => witnesses(clause, route))));
    // "I wrote to cancel A and B" is one request, which nothing replaces.
    if (named.size === 1) continue;
    for (const topic of recalled) dropped = routed.delete(topic);
  }
  return dropped;
}
