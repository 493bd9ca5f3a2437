import { withoutGaps } from '../../domain/address-change';
import type { FlowRoute, Request } from '../../domain/request';
import { splitClaim, type Part } from './claim-parts';
import { someHas, type Clause } from './clause';
import { describe, hasAddress, ordersAllowed } from './details';
import { isFaultInDoubt } from './fault-doubts';
import { isBesideGoods } from './firmness';
import { locate, type Location } from './locate';
import type { Message } from './message';
import { reconcile } from './reconcile';
import { witnesses, witnessesAny } from './routes';
import { dropRecalled, followCorrection, routeTopics, type Background, type Routed } from './topic-routes';
import { splitTopics, type Topic } from './topics';
import { isStatusUnasked, leavesUnanswered } from './unanswered';

export const MOST_REQUESTS = 8;
const MOST_TOPICS = 24;
const LEAST_FOR_WRITE = 0.5;

export const forAgent = (): Request => ({ route: 'agent', details: {}, plain: false });

/** A write needs the classifier's own word, not only the order's state. Money back is one wish under three routes. */
function isScored({ route, clauses }: Part, decided: FlowRoute[]): boolean {
  const routes: FlowRoute[] = route === 'cancel' || route === 'claim' ? [route, 'refund'] : [route];
  return routes.some(
    (each) =>
      decided.includes(each) ||
      clauses.some((clause) => witnesses(clause, each) && clause.scores[each] >= LEAST_FOR_WRITE),
  );
}

/** A sentence that asks for something no flow takes, such as an invoice. */
function asksForMore(clause: Clause): boolean {
  const elsewhere = clause.has('otherBusiness') || (clause.has('notOurs') && clause.affirms('cancel', 'redirect'));
  if (!elsewhere || clause.inSubject || witnessesAny(clause)) return false;
  return (clause.asks || clause.has('want', 'polite', 'also')) && !clause.has('negation', 'keep');
}

/** Something is wished for an order, and no route took it. */
const isUnserved = ({ clauses }: Topic): boolean =>
  clauses.some((clause) => clause.role === 'neutral' && clause.references.length > 0 && clause.has('please'));

/** In "I must cancel something. Cancel A and B", the first sentence adds nothing. */
function isCovered({ route, details: { candidates = [] } }: Request, all: Request[]): boolean {
  const routes = route === 'refund' ? [route, 'cancel', 'claim'] : [route];
  return all.some((other) => routes.includes(other.route) && candidates.includes(other.details.orderId ?? ''));
}

/** With one request, what is said around other orders is still its setting: a condition, say. */
function withSetting(topic: Topic, idle: Topic[]): Clause[] {
  const unattached = idle.flatMap(({ clauses }) => clauses.filter(({ references }) => references.length === 0));
  return [...new Set([...topic.clauses, ...unattached])].sort((a, b) => a.from - b.from);
}

function requestsAbout(message: Message, topic: Topic, routed: Routed, background: Background): Request[] {
  const routes = routed.get(topic)!;
  const [first] = routes;
  if (!first) return [];
  const { decided, earlierOrderIds } = background;
  const idle = [...routed.keys()].filter((other) => routed.get(other)!.size === 0);
  const place = (route: FlowRoute): Location => locate({ message, topic, route, idle, earlierOrderIds });
  const located = place(first);
  const orders = ordersAllowed(message, located);
  const clauses = idle.length > 0 && routed.size === idle.length + 1 ? withSetting(topic, idle) : topic.clauses;
  const settled = reconcile(routes, clauses, orders);
  const severalLines = orders.length === 1 && orders[0]!.items.length > 1;
  const parts = settled.flatMap((route) =>
    route === 'claim' && severalLines ? splitClaim(orders[0]!, clauses) : [{ route, clauses }],
  );

  const redirected = settled.includes('address');
  const contradictory = redirected && settled.includes('cancel');
  return parts.map((part) => {
    if (part.route === 'tracking' && isStatusUnasked(part.clauses, decided)) return forAgent();
    if (isFaultInDoubt(part.route, part.clauses, orders)) return forAgent();
    if (isBesideGoods(part.route, part.clauses) && orders.every(({ returns }) => returns.length === 0))
      return forAgent();
    // A fault told of together with someone's body may be an injury, whatever the verb.
    if (part.route === 'claim' && someHas(message.clauses, 'body')) return forAgent();
    const { sure, ...where } = part.route === first ? located : place(part.route);
    const request = describe(message, part.route, part.clauses, where);
    // A replacement would go to the address on the order.
    if (redirected && request.details.remedy === 'reship' && part.clauses.some(hasAddress)) return forAgent();
    request.plain &&= sure && (part.route === 'tracking' || (!contradictory && isScored(part, decided)));
    return request;
  });
}

/** The requests in these topics, in the order written. Empty where nothing is asked. */
export function requestsIn(message: Message, topics: Topic[], background: Background): Request[] {
  if (topics.length > MOST_TOPICS) return [forAgent()];
  const routed = routeTopics(message, topics, background);
  const corrected = followCorrection(message, routed);
  const recalled = dropRecalled(routed);
  const all = [...routed.keys()].flatMap((topic) => requestsAbout(message, topic, routed, background));
  if (corrected) for (const request of all) request.plain &&= request.route === 'tracking';
  const requests = all.filter((request) => !isCovered(request, all));
  const unserved = all.length > 0 && [...routed].some(([topic, routes]) => routes.size === 0 && isUnserved(topic));
  if (recalled || unserved || topics.some(({ clauses }) => clauses.some(asksForMore))) requests.push(forAgent());
  return requests.length > MOST_REQUESTS ? [forAgent()] : requests;
}

/** The requests of a message that answers no question of ours. */
export async function newRequests(message: Message, earlierOrderIds: string[]): Promise<Request[]> {
  const decided = await message.decide();
  const [first] = decided;
  // With no order to bear a clause out, the classifier's word stands.
  const unaided = message.orders.length === 0;
  if (unaided && !first) return [];
  const topics = splitTopics(message.clauses, []);
  const found = requestsIn(message, topics, { decided, earlierOrderIds });
  if (!unaided && found.length < MOST_REQUESTS && leavesUnanswered(message.clauses, found, decided))
    found.push(forAgent());
  if (!unaided || !first || found.some(({ route }) => route === first)) return found;
  const orderId = topics.find((topic) => topic.orderId !== undefined)?.orderId ?? message.impliedOrderIds()[0];
  return [{ route: first, details: withoutGaps({ orderId }), plain: false }];
}
