import type { FlowRoute, Request } from '../../domain/request';
import { bestScore, unknownWordsIn, type Clause } from './clause';
import { isWitnessed, LIKELY, witnesses, witnessesAny } from './routes';

const TRACE = 0.1;
const HINT = 0.3;

/** A status closes the ticket, so it does not stand in for a request that suits no state of the order. */
export const isStatusUnasked = (clauses: Clause[], decided: FlowRoute[]): boolean =>
  !decided.includes('tracking') &&
  !isWitnessed('tracking', clauses) &&
  clauses.every(({ asks, role }) => !asks && role === 'neutral') &&
  bestScore(clauses, 'tracking') < TRACE;

/** "Where are the boots made?" has the word for tracking, but is about no order or parcel. */
const onlySoundsLikeTracking = (clause: Clause): boolean =>
  clause.affirms('whereabouts') &&
  !clause.namesOrder &&
  !clause.has('order', 'parcel') &&
  (clause.asks || clause.has('please')) &&
  clause.scores.tracking < LIKELY;

/** In "it's her birthday, can you help?" the first half only shares the question mark. */
function isQuestion(clause: Clause): boolean {
  const opens = clause.source.clauses.find(({ sentence }) => sentence === clause.sentence) === clause;
  return clause.asks && (clause.has('question', 'and') || (opens && clause.token(clause.to - 1).asks));
}

/** "Is that normal?" and "what happens next?" belong to the request. A matter of its own takes goods, or more words. */
function asksSomethingElse(clause: Clause, routes: FlowRoute[]): boolean {
  const unknown = unknownWordsIn([clause]);
  if (unknown === 0 || clause.inSubject || clause.aside || clause.hasAddress) return false;
  const onlyTracks = routes.every((route) => route === 'tracking');
  if (witnessesAny(clause)) return onlyTracks && onlySoundsLikeTracking(clause);
  if (clause.role !== 'neutral' && clause.role !== 'fine') return false;
  // The reply to a write says what happens next, so it answers more than a status does.
  const wordy = unknown >= (onlyTracks ? 2 : 3);
  if (wordy && clause.has('also') && clause.has('want')) return true;
  if (!isQuestion(clause)) return false;
  const ofGoods = clause.references.some(({ token }) => token.item?.hits.length);
  return (ofGoods || wordy) && routes.every((route) => clause.scores[route] < (ofGoods ? HINT : TRACE));
}

/** Whether a question or a wish is left that none of these requests will answer. */
export function leavesUnanswered(clauses: Clause[], requests: Request[], decided: FlowRoute[]): boolean {
  const routes = requests.flatMap(({ route }) => (route === 'agent' ? [] : route));
  // The agent reads the whole message, so it is called once.
  if (routes.length === 0 || routes.length < requests.length) return false;
  const answered =
    decided.includes('tracking') && clauses.find((clause) => !clause.inSubject && witnesses(clause, 'tracking'));
  return clauses.some((clause) => clause !== answered && asksSomethingElse(clause, routes));
}
