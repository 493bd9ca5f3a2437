import { allLost } from '../../domain/delivery';
import type { Order } from '../../domain/order';
import type { Problem, Remedy } from '../../domain/request';
import { someAffirms, someHas, type Clause } from './clause';
import { itemsOf, mentionsOf, type Mention } from './mentions';
import { countsIn } from './quantity';

interface Complaint {
  problem?: Problem;
  /** False where the words leave room for another reading. */
  sure: boolean;
}

const SURE_OF_FAULT = 0.6;

/** Shipping is refunded only for a parcel that never came, so any sign that one did come counts. */
function showsParcelCame(clause: Clause): boolean {
  return (
    clause.cues.some(({ label, from, to }) => label === 'missing' && to - from > 1) ||
    (clause.has('opened') && !clause.has('notReceived', 'saysDelivered', 'negation')) ||
    (clause.has('rest') && clause.has('got', 'fine'))
  );
}

const isThere = ({ role, clause }: Mention): boolean => role === 'fine' || (role === 'neutral' && clause.has('got'));

/** "The lamp never came" may be the parcel, or one thing out of it. */
function nonArrival(clauses: Clause[], mentions: Mention[], order?: Order): Complaint {
  const complaints = clauses.filter((clause) => clause.affirms('notReceived', 'missing'));
  const lacking = itemsOf(mentions.filter(({ role }) => role === 'faulted'));
  const counts = complaints.flatMap(countsIn);
  const fewer = lacking.some(({ quantity }) => counts.some(({ value }) => value < quantity));
  const onlySome = !!order && !allLost(order) && lacking.length > 0 && (fewer || lacking.length < order.items.length);
  if (!onlySome) return { problem: 'not_received', sure: true };
  const ofParcel = someAffirms(clauses, 'saysDelivered') || complaints.some((clause) => clause.has('parcel', 'whole'));
  return { problem: ofParcel && !fewer ? 'not_received' : 'missing', sure: false };
}

/** "The left side has no sound": the classifier sees a fault of the goods in words that we do not know. */
function describesFault(clause: Clause): boolean {
  if (clause.role !== 'neutral' || clause.asks || clause.has('parcel', 'hedge') || clause.unknownWords() === 0)
    return false;
  const ofGoods = clause.namesProduct || clause.has('oneThing', 'several') || clause.hasUnknownNoun;
  return ofGoods && clause.scores.claim >= SURE_OF_FAULT;
}

/** "The teapot came, the mugs didn't. Please send them": a parcel came, and goods are still wanted. */
const hintsAtShortfall = (clauses: Clause[]): boolean =>
  someHas(clauses, 'got') &&
  someAffirms(clauses, 'send', 'replace') &&
  clauses.some((clause) => clause.namesProduct && (clause.has('negation', 'only') || countsIn(clause).length > 0));

export function problemIn(all: Clause[], order: Order | undefined): Complaint {
  const clauses = all.filter((clause) => !clause.aside);
  const damaged = someAffirms(clauses, 'damaged');
  const wrong = someAffirms(clauses, 'wrong');
  const markedDelivered = someAffirms(clauses, 'saysDelivered');
  const absent = markedDelivered || someAffirms(clauses, 'notReceived');
  if (damaged && !markedDelivered) return { problem: 'damaged', sure: !absent };
  if (!absent && !someAffirms(clauses, 'missing')) {
    if (wrong) return { problem: 'wrong', sure: true };
    if (hintsAtShortfall(clauses)) return { problem: 'missing', sure: false };
    return clauses.some(describesFault) ? { problem: 'damaged', sure: false } : { sure: true };
  }

  const mentions = order ? mentionsOf(order, clauses) : [];
  if (clauses.some(showsParcelCame) || mentions.some(isThere)) {
    return { problem: wrong && !absent ? 'wrong' : 'missing', sure: !markedDelivered };
  }
  if (absent) return nonArrival(clauses, mentions, order);
  // "My lamp is missing" may mean its parcel.
  const ofContents = (clause: Clause): boolean => clause.has('got', 'thing') || countsIn(clause).length > 0;
  return { problem: 'missing', sure: (order?.items.length ?? 0) > 1 || clauses.some(ofContents) };
}

/** "Still no refund" awaits one. */
export const awaitsMoney = (clause: Clause): boolean => clause.denies('money') && clause.has('awaited');

function wishesIn(clause: Clause): Remedy[] {
  const wishes: Remedy[] = clause.affirms('money') || awaitsMoney(clause) ? ['refund'] : [];
  // "I have bought a new one" asks for nothing.
  if (clause.affirms('replace') && (clause.has('want') || !clause.has('bought'))) wishes.push('reship');
  return wishes;
}

/** The one remedy wished for. Two wishes, or one that is also refused, are none. */
export function remedyIn(all: Clause[]): Remedy | undefined {
  const body = all.filter(({ inSubject }) => !inSubject);
  const clauses = (someHas(body, 'money', 'replace', 'send') ? body : all).filter(({ aside }) => !aside);
  if (someHas(clauses, 'eitherRemedy')) return undefined;
  const wishes = new Set(clauses.flatMap(wishesIn));
  const asksToSend = (clause: Clause): boolean => clause.affirms('send') && !clause.has('giveBack', 'bought');
  if (wishes.size === 0 && all.some(asksToSend)) wishes.add('reship');
  const [wish] = wishes;
  const verb = wish === 'refund' ? 'money' : 'replace';
  const refuses = (clause: Clause): boolean =>
    clause.denies(verb) ? !wishesIn(clause).includes(wish!) : clause.has(verb) && clause.has('withdrawal');
  return wishes.size === 1 && !clauses.some(refuses) ? wish : undefined;
}
