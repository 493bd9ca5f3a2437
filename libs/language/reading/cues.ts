import type { Lexicon } from '../words/lexicon';
import type { Match } from '../words/phrase-book';
import type { Cue } from '../words/vocabulary';
import type { Token } from './tokens';

export type Found = Match<Cue>;

export const ACTIONS: Cue[] = ['cancel', 'giveBack', 'money', 'replace', 'send'];
export const PROBLEMS: [Cue, ...Cue[]] = ['damaged', 'wrong', 'missing', 'notReceived', 'saysDelivered'];

/** These describe a word wherever it stands, so a longer phrase neither hides them nor is hidden by them. */
const WORD_CLASSES = new Set<Cue>([
  'determiner',
  'filler',
  'order',
  'parcel',
  'thing',
  'measure',
  'otherNumber',
  'numberSign',
  'outOf',
  'single',
  'present',
  'oneThing',
  'several',
  'pronoun',
  'generic',
  'please',
  'okay',
  'opened',
  'planted',
  'postponement',
  'limit',
  'remark',
  'reason',
  'greeting',
  'carryOn',
  'done',
  'body',
  'paperwork',
  'packaging',
  'variant',
  'lesser',
]);
const REQUESTS = new Set<Cue>([...ACTIONS, 'redirect', 'whereabouts', 'exchange']);
/** These say how something is asked, so the phrase that asks does not hide them. */
const MANNERS = new Set<Cue>(['want', 'polite', 'hedge', 'question', 'only']);
const HIDE_NOTHING = new Set<Cue>([
  'condition',
  'reported',
  'afterthought',
  'no',
  'question',
  'joiner',
  'first',
  'second',
  'third',
  'last',
  'awaited',
]);

function hides(outer: Found, inner: Found): boolean {
  if (outer.from > inner.from || outer.to < inner.to) return false;
  if (outer.to - outer.from === inner.to - inner.from) {
    return outer.label === 'otherSense'
      ? inner.label !== 'otherSense'
      : outer.label === 'yes' && inner.label === 'hedge';
  }
  if (inner.from >= outer.gapFrom && inner.to <= outer.gapTo) return false;
  if (outer.label === 'giveBack' && inner.label === 'money') return false;
  if (HIDE_NOTHING.has(outer.label) || (MANNERS.has(inner.label) && REQUESTS.has(outer.label))) return false;
  // "Please" does not hide its verb, nor "only the mug came" its "only".
  if ((outer.label === 'want' || outer.label === 'polite' || outer.label === 'hedge') && REQUESTS.has(inner.label))
    return false;
  return inner.label !== 'only' || outer.label === 'idiom';
}

const LONGEST_PHRASE = 12;

/** The phrases in these tokens in order, without those that are part of a longer one. */
export function findCues(tokens: Token[], lexicon: Lexicon): Found[] {
  const all: Found[] = lexicon.cues.find(tokens);
  const rivals = all.filter(({ label, from, to }) => !WORD_CLASSES.has(label) && (to - from > 1 || label === 'yes'));
  let oldest = 0;
  // "Send my money back" returns no goods.
  const moneyEnds = all.filter(({ label }) => label === 'money').map(({ to }) => to);
  return all.filter((inner) => {
    if (WORD_CLASSES.has(inner.label)) return true;
    if (inner.label === 'giveBack' && moneyEnds.includes(inner.to)) return false;
    while (oldest < rivals.length && rivals[oldest]!.from < inner.from - LONGEST_PHRASE) oldest++;
    for (let at = oldest; at < rivals.length && rivals[at]!.from <= inner.from; at++) {
      if (hides(rivals[at]!, inner)) return false;
    }
    return true;
  });
}

const NEGATABLE = new Set<Cue>([
  ...ACTIONS,
  'redirect',
  'damaged',
  'wrong',
  'missing',
  'notReceived',
  'fine',
  'keep',
  'yes',
]);
const NEGATION_REACH = 6;

const isRemedy = ({ label }: Found): boolean => label === 'money' || label === 'replace';

/** "I don't want the" goes on to name a remedy as often as goods. */
function declineRemedy(unwanted: Found, cues: Found[]): void {
  const remedy = cues.find((cue) => isRemedy(cue) && cue.from > unwanted.from && cue.from <= unwanted.to);
  if (remedy && cues.some(({ label, to }) => label === 'determiner' && to === unwanted.to)) {
    unwanted.label = 'negation';
    remedy.negated = true;
  }
}

/** In "I prefer being paid to a replacement", the only remedy that we know is the one not wanted. */
function declineLesser(lesser: Found, cues: Found[]): void {
  for (const cue of cues) if (isRemedy(cue) && cue.from <= lesser.to && cue.to >= lesser.to) cue.negated = true;
}

/** Marks what the negations of one clause apply to: the next thing said, and any offered as its alternative. */
export function markNegated(cues: Found[], lexicon: Lexicon): void {
  for (const negation of cues) {
    if (negation.label === 'unwanted') declineRemedy(negation, cues);
    if (negation.label === 'lesser') declineLesser(negation, cues);
    if (negation.label !== 'negation' && negation.label !== 'needless') continue;
    const negatable = cues.filter(({ label }) => NEGATABLE.has(label));
    const following = negatable.filter(({ to, from }) => to > negation.to && from - negation.to < NEGATION_REACH);
    let reach = negation.label === 'negation' ? (following[0]?.to ?? -1) : -1;
    if (reach >= 0 && cues.some(({ label, from }) => label === 'or' && from >= reach && from <= reach + 1)) reach += 4;
    for (const cue of following) if (cue.from < reach) cue.negated = true;

    // "Refund instead of a replacement" negates forwards only; "stornieren Sie nicht" has nothing ahead of it.
    if (negation.label === 'needless' || (lexicon.vocabulary.negationFollows && reach < 0)) {
      const before = negatable.filter(({ from, to }) => from < negation.from && negation.from - to < NEGATION_REACH);
      for (const cue of before) if (REQUESTS.has(cue.label)) cue.negated = true;
    }
  }
}
