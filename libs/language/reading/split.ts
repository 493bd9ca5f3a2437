import { FULL_STOP, NO_PAUSE } from '../words/phrase-book';
import type { Cue } from '../words/vocabulary';
import { Clause, unknownWordsIn, type Source } from './clause';
import { ACTIONS, findCues, PROBLEMS, type Found } from './cues';
import { readOn } from './read-on';
import { ITEM, ORDER, type Token } from './tokens';

const JOINERS = new Set<Cue>(['and', 'but', 'joiner']);
const PREDICATES = new Set<Cue>([
  ...ACTIONS,
  ...PROBLEMS,
  'redirect',
  'whereabouts',
  'chasing',
  'unwanted',
  'keep',
  'fine',
  'bought',
]);
const OPENERS = new Set<Cue>(['cancel', 'giveBack', 'keep', 'whereabouts']);
const LONGEST_CLAUSE = 60;

const isNamed = (token?: Token): boolean => token?.word === ORDER || token?.word === ITEM;

/** Cuts at punctuation and conjunctions, and where a second request runs on with neither. */
function cut(source: Source, cues: Found[]): Clause[] {
  const { tokens } = source;
  const clauses: Clause[] = [];
  let from = 0;
  let firstCue = 0;
  let nextCue = 0;
  let said: Cue | undefined;
  let named = false;
  for (let at = 0; at <= tokens.length; at++) {
    let last = nextCue;
    let opens = at === tokens.length || tokens[at]!.pause !== NO_PAUSE || at - from >= LONGEST_CLAUSE;
    let predicate: Cue | undefined;
    for (; cues[last]?.from === at; last++) {
      const { label, to } = cues[last]!;
      if (PREDICATES.has(label)) predicate = label;
      const runsOn = named && label !== said && OPENERS.has(label) && tokens.slice(at, to + 2).some(isNamed);
      const negated = cues.slice(Math.max(firstCue, last - 6), last).some((cue) => cue.label === 'negation');
      opens ||= JOINERS.has(label) || (runsOn && !negated);
    }
    if (opens && at > from) {
      clauses.push(new Clause(source, from, at, cues.slice(firstCue, nextCue)));
      [from, firstCue, said, named] = [at, nextCue, undefined, false];
    }
    said ??= predicate;
    named ||= said !== undefined && isNamed(tokens[at]);
    nextCue = last;
  }
  return clauses;
}

const hasPredicate = (clause: Clause): boolean => clause.cues.some(({ label }) => PREDICATES.has(label));

/** Only names something, as a member of a list does. The `leading` member may say "I want". */
function isBare(clause: Clause, leading = false): boolean {
  if (clause.references.length === 0 || hasPredicate(clause) || clause.hasAddress) return false;
  if (clause.has('but', 'joiner', 'negation', 'got', 'yes', 'no', 'only', 'question')) return false;
  if (!leading && clause.has('want') && !clause.is(clause.to - 1, 'please')) return false;
  if (clause.vocabulary.tokensPerWord > 1) return unknownWordsIn([clause]) <= 1;
  // An unknown word may describe a product, but may not be a verb.
  for (let at = clause.from; at < clause.to; at++) {
    const describes = clause.source.tokens[at + 1]?.word === ITEM && clause.is(at - 1, 'determiner');
    if (clause.isUnknown(at) && !describes) return false;
  }
  return true;
}

const endsNamed = (clause: Clause): boolean => (clause.references.at(-1)?.at ?? -9) >= clause.to - 2;
const startsNamed = (clause: Clause): boolean =>
  clause.references.length > 0 &&
  clause.references[0]!.at <= clause.from + 4 &&
  !clause.has('but', 'joiner') &&
  !clause.cues.some(({ label, from }) => PREDICATES.has(label) && from < clause.references[0]!.at);

/** "Send the lamp and the rug to…" */
const sharesAddress = (left: Clause, right: Clause): boolean =>
  right.hasAddress &&
  !left.hasAddress &&
  !right.has('want') &&
  left.affirms('send', 'redirect') &&
  left.cues.every(({ label }) => label === 'send' || label === 'redirect' || !PREDICATES.has(label));

/** Puts lists back together: "refund the mug and the plate" is one clause. */
function continues(left: Clause, right: Clause, after: Clause | undefined): boolean {
  const { tokens } = left.source;
  const sameSentence = (clause?: Clause): clause is Clause => !!clause && tokens[clause.from]!.pause !== FULL_STOP;
  if (!sameSentence(right) || right.to - left.from > LONGEST_CLAUSE) return false;
  if (isBare(right)) {
    // In "return the mug, the plate and the bowl are fine" the plate belongs with the bowl.
    const leadsOn =
      !right.has('and') && sameSentence(after) && after.has('and') && startsNamed(after) && hasPredicate(after);
    if (leadsOn) return false;
    if (!right.has('and')) return left.references.length > 0 || hasPredicate(left);
    return endsNamed(left) || (left.references.length > 0 && !(sameSentence(after) && startsNamed(after)));
  }
  if (!endsNamed(left) || !right.is(right.from, 'and') || !startsNamed(right)) return false;
  return isBare(left, true) || sharesAddress(left, right);
}

/** In "cancel A, where is B?" only the second half asks. */
function opensQuestion(clause: Clause): boolean {
  const first = clause.is(clause.from, 'and') ? clause.from + 1 : clause.from;
  const marked = clause.source.text[clause.token(clause.from).start - 1] === '¿';
  return marked || (clause.is(first, 'whereabouts') && clause.references.length > 0);
}

export function splitClauses(source: Source): Clause[] {
  const pieces = cut(source, findCues(source.tokens, source.lexicon));
  const { clauses } = source;
  pieces.forEach((piece, index) => {
    const left = clauses.at(-1);
    if (!left || !continues(left, piece, pieces[index + 1])) clauses.push(piece);
    else clauses[clauses.length - 1] = new Clause(source, left.from, piece.to, [...left.cues, ...piece.cues]);
  });

  let sentence = 0;
  let asks = false;
  for (const clause of clauses.toReversed()) {
    asks ||= source.tokens[clause.to - 1]!.asks;
    clause.asks = asks;
    clause.sentence = sentence;
    if (source.tokens[clause.from]!.pause === FULL_STOP) [sentence, asks] = [sentence + 1, false];
    else if (opensQuestion(clause)) asks = false;
  }
  clauses.forEach((clause, index) => readOn(clauses[index - 1], clause));
  return clauses;
}
