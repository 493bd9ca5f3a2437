import type { FlowRoute } from '../../domain/request';
import { OTHER_PLACE } from '../address/doubts';
import type { Cue } from '../words/vocabulary';
import { someHas, unknownWordsIn, type Clause } from './clause';
import { PROBLEMS } from './cues';
import { givesReason, isLeftOver, setsLimit } from './leftovers';
import { ADDRESS } from './tokens';

/** A clause that asks for a write, and what stands around it. */
export interface Asking {
  route: FlowRoute;
  verbs: Cue[];
  clause: Clause;
  /** The clauses about the same order. */
  topic: Clause[];
  /** The clauses of its sentence, whatever order they are about. */
  sentence: Clause[];
  /** What follows it about the same order, or about none. */
  later: Clause[];
}

const AMOUNT = /[$€£¥￥]\s?\d|[\d一二两三四五六七八九十百]\s?[$€£元块]|dollar|euro|pound|buck|quid/i;
const SHARE = /\d\s?(?:%|percent|por ciento|prozent|pour cent)/i;
const OPEN_QUOTE = /(?:(?:^|[\s:：,，])["'‘]|[“„«「[<])[^"”“»」\]>\n]*$/;
const MOST_UNEXPLAINED = 2;

/** "Oh wait", "never mind" or a bare "no": what was said before no longer stands. */
export const takesBack = (clause: Clause): boolean =>
  clause.has('correction') ||
  (clause.has('withdrawal') && clause.references.length === 0) ||
  (clause.has('no') && clause.unknownWords() === 0 && !clause.negatesSomething);

/** A negation that was not understood may turn the request round. */
export const hasStrayNegation = (clause: Clause): boolean =>
  clause.cues.some(({ label, from }) => label === 'negation' && !clause.is(from, 'no')) &&
  !clause.negatesSomething &&
  !clause.references.some(({ role }) => role === 'kept');

const undoesOrder = (route: FlowRoute): boolean => route === 'cancel' || route === 'refund';
const leadIn = ({ sentence, clause }: Asking): Clause[] => sentence.filter(({ to }) => to <= clause.from);
/** "Tell me if it has shipped" sets no condition. */
const asksWhere = (clause: Clause): boolean => clause.affirms('whereabouts');

function isHedged({ topic, sentence }: Asking): boolean {
  const hedges = (other: Clause): boolean =>
    other.has('hedge', 'notOurs') || (other.has('exchange') && !other.has('negation'));
  if (topic.some((other) => hedges(other) && !asksWhere(other))) return true;
  return sentence.some((other) => other.has('hedge') && (topic.includes(other) || !asksWhere(other)));
}

/** "Out of stock? Cancel it." */
function answersOwnQuestion({ route, clause, topic }: Asking): boolean {
  const before = topic.find(({ to }) => to === clause.from);
  return route === 'cancel' && !!before?.asks && before.sentence !== clause.sentence;
}

/** "When I opened it, it was broken, so refund me" tells a story before it asks. */
function isConditional({ route, clause, sentence }: Asking): boolean {
  const tellsOfGoods = (other: Clause): boolean =>
    route !== 'cancel' && (other.has('got', 'bought', 'opened') || other.role === 'faulted');
  return sentence.some((other) => other.has('condition') && (other === clause || !tellsOfGoods(other)));
}

function isQuestion({ clause, sentence }: Asking): boolean {
  const opensAsOne = clause.is(clause.from, 'question') || clause.is(clause.from + 1, 'question');
  // "Why would you…" is no polite request.
  const polite =
    sentence.some((other) => other.has('polite')) &&
    (!clause.is(clause.from, 'question') || clause.is(clause.from, 'polite'));
  return (clause.asks || opensAsOne) && !polite && !clause.has('chasing');
}

/** Someone else's words, or the customer's own from another day. */
function isReported(asking: Asking): boolean {
  const { clause, verbs } = asking;
  const verb = clause.affirmed(...verbs)?.from ?? clause.from;
  const before = leadIn(asking).at(-1);
  if (before?.cues.some(({ label, to }) => label === 'reported' && to >= before.to - 2)) return true;
  if (clause.cues.some(({ label, to }) => label === 'reported' && to <= verb)) return true;
  const { start } = clause.token(verb);
  return OPEN_QUOTE.test(clause.source.text.slice(Math.max(0, start - 200), start));
}

function mayBeNegated(asking: Asking): boolean {
  const { route, clause } = asking;
  if (route === 'address') return clause.hasAddress && clause.denies('redirect');
  if (hasStrayNegation(clause)) return true;
  // "…, so cancel it" makes a reason of whatever came before.
  if (clause.is(clause.from, 'joiner')) return false;
  // "Do not, on any account, cancel", and the conditions that have no "if".
  const endsNegated = (other: Clause): boolean =>
    other.has('no') && other.to - other.from > 1 && other.is(other.to - 1, 'negation');
  return leadIn(asking).some(
    (other) =>
      (hasStrayNegation(other) || endsNegated(other)) &&
      (route === 'cancel' || (route === 'refund' && other.has('want'))),
  );
}

function isAlternative({ route, clause, sentence }: Asking): boolean {
  if (route === 'address') return false;
  return sentence.some((other) => other.is(other.from, 'or')) || (route === 'cancel' && clause.has('or'));
}

/** Refusing one remedy is how many people choose the other, so a claim is exempt. */
const isAlsoRefused = ({ route, verbs, topic }: Asking): boolean =>
  route !== 'claim' &&
  topic.some((other) => other.denies(...verbs, 'cancel') && other.references.length === 0 && !other.has('awaited'));

function isTakenBack({ clause, topic, later }: Asking): boolean {
  if (clause.has('withdrawal')) return true;
  if (topic.some((other) => other.has('withdrawal') && !other.inSubject && takesBack(other))) return true;
  return later.some(takesBack);
}

/** What follows the request, or stands in its own clause, may put it off, narrow it or take it back. */
function isQualified({ route, clause, later }: Asking): boolean {
  if ((route !== 'address' || clause.hasAddress) && !clause.has('chasing') && setsLimit(clause)) return true;
  // What leads up to a new address tells of the old one.
  const from = route === 'address' ? later.findLastIndex(({ hasAddress }) => hasAddress) + 1 : 0;
  return later.slice(from).some((other) => isLeftOver(other, route));
}

/** The customer says that they want the goods after all. */
function relents({ route, topic }: Asking): boolean {
  const keeps = (other: Clause): boolean => other.affirms('keep') || (other.affirms('send') && !other.has('giveBack'));
  const meansOthers = (other: Clause): boolean =>
    other.has('rest') || other.references.some(({ token }) => token.item !== undefined || route === 'refund');
  return undoesOrder(route) && topic.some((other) => keeps(other) && !meansOthers(other));
}

/** Part of the price is no return, and a receipt is not the goods. */
export function asksBesideGoods(route: FlowRoute, clause: Clause): boolean {
  if (route !== 'refund' && clause.has('otherBusiness') && !clause.namesProduct) return true;
  if (!clause.has('money') || clause.affirms('giveBack', 'cancel')) return false;
  const written = clause.source.text.slice(clause.token(clause.from).start, clause.token(clause.to - 1).end + 2);
  return SHARE.test(written) || (undoesOrder(route) && AMOUNT.test(written));
}

/** The request may be for something other than the goods, or for a part of them. */
function mayBeBeside({ route, clause, sentence }: Asking): boolean {
  if (asksBesideGoods(route, clause) || (clause.has('money') && clause.has('some'))) return true;
  if (route !== 'address') return route !== 'refund' && clause.has('otherBusiness');
  return clause.affirms('cancel') || sentence.some((other) => other.from <= clause.from && other.has('otherBusiness'));
}

/** In "you forgot my coupon, refund it" only the words that we do not know say what the money is for. */
function mayWantOtherMoney({ route, clause, topic }: Asking): boolean {
  if (!undoesOrder(route) || topic.some((other) => other.affirms('giveBack', 'cancel', 'chasing', 'unwanted')))
    return false;
  if (topic.some((other) => other.has('otherBusiness'))) return true;
  const namesGoods = clause.references.length > 0 || clause.has('order', 'whole');
  return !namesGoods && !someHas(topic, 'reason', 'fine') && topic.some((other) => other.strangeWords() > 0);
}

/** "Cancel it next Friday", "replace it with the steel one": the clause goes on in words that we do not know. */
function runsOn({ route, verbs, clause }: Asking): boolean {
  if (route === 'address') {
    const at = clause.source.tokens.findIndex(({ word }, index) => index >= clause.from && word === ADDRESS);
    return clause.hasAddress && clause.strangeWords(at) > 0;
  }
  const verb = clause.affirmed(...verbs);
  if (!verb || PROBLEMS.includes(verb.label) || clause.has('chasing')) return false;
  const object = clause.vocabulary.objectFirst ? Math.min(verb.from, clause.references[0]?.at ?? verb.from) : verb.from;
  return !givesReason(clause) && clause.strangeWords(object) > 0;
}

/** A replacement would go to the address on the order. */
const wantsItElsewhere = ({ route, clause, topic }: Asking): boolean =>
  route === 'claim' &&
  clause.affirms('replace', 'send') &&
  (OTHER_PLACE.test(clause.text) || topic.some((other) => other.from > clause.from && other.affirms('redirect')));

/**
 * A cancellation cannot be undone. So from the start of its sentence to the end of the message, even words that
 * neither limit it nor point back at it must be known, or give a reason.
 */
function isUnexplained(asking: Asking): boolean {
  const { route, clause, later } = asking;
  if (route !== 'cancel') return false;
  const obscures = (other: Clause): boolean =>
    (other.strangeWords() > 0 || setsLimit(other) || asksWhere(other)) && !givesReason(other);
  // "…, so cancel it" makes a reason of whatever came before.
  if (!clause.is(clause.from, 'joiner') && leadIn(asking).some(obscures)) return true;
  const explained = new Set(later.filter(givesReason).map(({ sentence }) => sentence));
  explained.delete(clause.sentence);
  const unexplained = later.filter(
    (other) => !explained.has(other.sentence) && !givesReason(other) && !other.has('remark'),
  );
  return unknownWordsIn(unexplained) > MOST_UNEXPLAINED;
}

/** Any one of these makes the flow propose the write and ask. */
export const DOUBTS = [
  isHedged,
  isConditional,
  answersOwnQuestion,
  isQuestion,
  isReported,
  mayBeNegated,
  isAlternative,
  isAlsoRefused,
  isTakenBack,
  isQualified,
  relents,
  mayBeBeside,
  mayWantOtherMoney,
  runsOn,
  wantsItElsewhere,
  isUnexplained,
];
