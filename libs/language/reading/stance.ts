import type { OpenRequest } from '../../domain/reading';
import type { Answer } from '../../domain/request';
import { NO_PAUSE } from '../words/phrase-book';
import { picksBlindly } from './amended-goods';
import type { Amendment } from './amendment';
import { someHas, type Clause } from './clause';
import { hasStrayNegation } from './doubts';
import { isPlain, VERBS } from './firmness';
import { hasStrangeObject } from './instruction';
import { isLeftOver, setsLimit } from './leftovers';
import { countsIn } from './quantity';
import { tokenize } from './tokens';

/** The clauses that answer one open request, and what they make of it. */
interface Answering {
  open: OpenRequest;
  clauses: Clause[];
  amendment: Amendment;
}

/** A yes counts at the start of a clause that says little else: "sure" in "make sure" is none. */
export function saysYes(clause: Clause): boolean {
  const yes = clause.affirmed('yes');
  const asksBack = clause.to - clause.from <= 3 && clause.token(clause.to - 1).asks;
  if (!yes || asksBack) return false;
  for (let at = clause.from; at < yes.from; at++) {
    if (!clause.is(at, 'filler', 'want', 'thanks', 'joiner', 'and', 'all', 'determiner')) return false;
  }
  return true;
}

/** "I'll keep the mug", when the mug is all that was proposed. */
function keepsAll(clause: Clause, { details: { items }, changed }: Amendment): boolean {
  if (clause.references.length === 0 || !items) return true;
  const hits = clause.references.flatMap(({ token }) => token.item?.hits ?? []);
  return !changed && items.length === 1 && hits.some(({ item }) => item.id === items[0]!.id && item.quantity === 1);
}

function isRefusal(clause: Clause, { open: { route, question, details }, amendment }: Answering): boolean {
  if (clause.has('withdrawal')) return true;
  if (route === 'tracking' || clause.has('awaited')) return false;
  if (route !== 'claim' && clause.has('notOurs') && !clause.has('negation', 'keep')) return true;
  // "Yes, only the lid" agrees to something that we did not propose.
  const namesOther = clause.has('only') && clause.hasUnknownNoun && clause.references.length === 0;
  if (question === 'confirm' && namesOther && clause.role === 'neutral' && !amendment.changed) return true;
  // Keeping one of several products, or refusing one remedy, only narrows the request.
  const narrows =
    clause.has('rest') || countsIn(clause).length > 0 || (amendment.changed && amendment.details.scope !== 'whole');
  if (clause.role !== 'kept' || narrows) return false;
  if (route === 'claim') {
    return question !== 'which_remedy' && clause.denies(details.remedy === 'reship' ? 'replace' : 'money');
  }
  if (clause.denies(...VERBS[route])) return true;
  return !(route === 'address' && amendment.touches) && keepsAll(clause, amendment);
}

function refuses(answering: Answering): boolean {
  const { open, clauses, amendment } = answering;
  const lastRefusal = clauses.findLastIndex((clause) => isRefusal(clause, answering));
  const lastRequest = clauses.findLastIndex(
    (clause) => clause.affirms(...VERBS[open.route]) && !clause.has('notOurs') && !clause.affirms('keep'),
  );
  if (lastRefusal >= 0 && lastRefusal >= lastRequest) return true;
  // "No, only the mug" corrects the proposal, and a bare "no" declines it.
  if (amendment.changed || lastRequest >= 0 || !clauses.some((clause) => clause.has('no'))) return false;
  return open.question === 'confirm' || !clauses.some(saysYes);
}

/** A "but" or an "only" whose object we could not tell. */
function hasUnreadProviso(clause: Clause, { open, amendment }: Answering): boolean {
  const unknown = clause.unknownWords() > 0;
  const named = clause.references.length > 0;
  if (clause.has('but', 'except')) {
    const placed = named || clause.has('thanks') || (amendment.touches && clause.role !== 'neutral');
    return unknown || !(placed || (amendment.changed && clause.has('only')));
  }
  return clause.has('only') && unknown && !named && !amendment.touches && !clause.affirms(...VERBS[open.route]);
}

function isDoubtful(clause: Clause, answering: Answering): boolean {
  const { open, clauses, amendment } = answering;
  const verbs = VERBS[open.route];
  const verb = clause.affirmed(...verbs);
  if (clause.has('hedge', 'exchange', 'planted') || hasUnreadProviso(clause, answering)) return true;
  if (clause.has('correction') && !amendment.changed) return true;
  if (clause.has('condition') && !clause.is(clause.from, 'joiner') && open.route !== 'claim') return true;
  if (clause.asks && !clause.has('polite', 'chasing') && (verb || !clauses.some(saysYes))) return true;
  if (hasStrayNegation(clause)) {
    const restated = clauses.some((other) => other.affirms(...verbs));
    if (verb || !(restated || amendment.touches)) return true;
  }
  const severalGoods = open.route !== 'address' && amendment.details.items?.length !== 1;
  return verb !== undefined && severalGoods && hasStrangeObject(clause, verb);
}

/** "Go ahead with the delivery" says yes to the order, and so no to cancelling it. */
const urgesDelivery = (clause: Clause): boolean =>
  clause.affirms('send', 'parcel') ||
  (clause.has('order') && clause.has('carryOn')) ||
  (clause.has('want') && clause.namesProduct);

/** "Yes, the Boise one": the words that we do not know are those of the proposed address. */
function quotesAddress(clause: Clause, { details: { address } }: OpenRequest): boolean {
  const proposed = tokenize(Object.values(address ?? {}).join(' ')).map(({ word }) => word);
  const words = clause.source.tokens.slice(clause.from, clause.to);
  return words.every(({ word }, at) => !clause.isStrange(clause.from + at) || proposed.includes(word));
}

/** "Thanks for being so quick" runs on past its "so". */
function isCourtesy(clause: Clause, previous?: Clause): boolean {
  const goesOn = !!previous?.has('thanks') && clause.token(clause.from).pause === NO_PAUSE && !clause.has('but');
  return goesOn || clause.has('thanks', 'reason', 'unwanted');
}

/** A yes among words that we do not know may only acknowledge the question: "Yes, I saw. Let me ask my wife." */
function agrees({ open, clauses, amendment }: Answering): boolean {
  const yeses = clauses.filter(saysYes);
  if (yeses.length === 0) return false;
  const restates = clauses.some((clause) => clause.affirms(...VERBS[open.route]) || clause.hasAddress);
  if (open.route === 'cancel' && !restates && clauses.some(urgesDelivery)) return false;
  const told = clauses.filter((clause, at) => !isCourtesy(clause, clauses[at - 1]) && !clause.hasAddress);
  const wavers = (clause: Clause): boolean =>
    clause.has('afterthought') || (open.route !== 'address' && picksBlindly(clause));
  if (told.some(setsLimit)) return false;
  if (told.some((clause) => clause.from > yeses[0]!.from && !saysYes(clause) && wavers(clause))) return false;
  const onlyOkay = yeses.every((clause) => clause.is(clause.affirmed('yes')!.from, 'okay'));
  // "OK, thanks" is how people take note of an answer.
  if (onlyOkay && !restates && someHas(clauses, 'thanks') && !someHas(clauses, 'please')) return false;
  const mostUnknown = (onlyOkay || open.route === 'cancel' ? 0 : 1) + (restates || amendment.touches ? 2 : 0);
  const unquoted = told.filter((clause) => !quotesAddress(clause, open));
  const strange = unquoted.reduce((sum, clause) => sum + clause.strangeWords() / clause.vocabulary.tokensPerWord, 0);
  return strange <= mostUnknown;
}

/** Supplying what was asked for lets a plain request go ahead, so the answer must hold nothing that we have not read. */
function saysMore({ open, clauses }: Answering): boolean {
  const suppliesDetail = (clause: Clause): boolean =>
    clause.references.length > 0 || countsIn(clause).length > 0 || clause.has('first', 'second', 'all', 'both');
  const isUnread = (clause: Clause): boolean =>
    suppliesDetail(clause) ? setsLimit(clause) : !saysYes(clause) && isLeftOver(clause, open.route);
  // A remedy that is only mused on is no choice.
  const muses = (clause: Clause): boolean =>
    open.route === 'claim' &&
    clause.affirms(...VERBS.claim) &&
    clause.unknownWords() > (clause.has('want', 'polite') ? 2 : 0);
  return clauses.some((clause) => isUnread(clause) || muses(clause));
}

/** How the customer stands to one open request. */
export function stanceOf(open: OpenRequest, clauses: Clause[], amendment: Amendment): Answer['stance'] {
  const answering = { open, clauses, amendment };
  if (refuses(answering)) return 'stop';
  const supplied = amendment.changed ? 'detail' : 'unsure';
  if (open.route === 'tracking') return supplied;
  if (!amendment.sure || clauses.some((clause) => isDoubtful(clause, answering))) return 'unsure';
  if (clauses.some((clause) => clause.has('no'))) return open.question === 'which_remedy' ? 'unsure' : supplied;

  const needsDetail = open.question !== 'confirm' && open.question !== 'order_not_found';
  if (needsDetail && !amendment.changed) return 'unsure';
  // A yes to "which order?" agrees to nothing, since nothing was proposed.
  if (isPlain(open.route, clauses) || (open.question === 'confirm' && agrees(answering))) return 'go';
  return saysMore(answering) ? 'unsure' : supplied;
}
