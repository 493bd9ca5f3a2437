import type { FlowRoute } from '../../domain/request';
import type { Cue } from '../words/vocabulary';
import { someAffirms, type Clause } from './clause';
import type { Found } from './cues';
import { asksBesideGoods, DOUBTS, type Asking } from './doubts';
import { givesAddress, hasStrangeObject, isInstruction } from './instruction';

/** The words with which each write is asked for. */
export const VERBS: Record<FlowRoute, Cue[]> = {
  tracking: ['whereabouts'],
  refund: ['giveBack', 'money', 'chasing'],
  address: ['redirect'],
  cancel: ['cancel', 'money'],
  claim: ['money', 'replace', 'send'],
};

const MOST_TENTATIVE = 0.6;
const MOST_ASKING = 12;

function surroundings(clause: Clause, topic: Clause[]): Pick<Asking, 'sentence' | 'later'> {
  const { clauses } = clause.source;
  const ours = new Set(topic.map(({ from }) => from));
  const isUnattached = (other: Clause): boolean => other.references.length === 0 && other.role !== 'asked';
  return {
    sentence: clauses.filter((other) => other.sentence === clause.sentence && !other.aside),
    later: clauses.filter((other) => other.from >= clause.to && (ours.has(other.from) || isUnattached(other))),
  };
}

/** `other` spoils the request: an instruction about something else, or talk of cancelling. `remark` counts neither way. */
function weigh(route: FlowRoute, clause: Clause, verb: Found): 'instruction' | 'remark' | 'other' {
  const reportsTrouble = !VERBS[route].includes(verb.label) || verb.label === 'chasing';
  const instructs = reportsTrouble || (route === 'address' ? givesAddress(clause) : isInstruction(clause, verb));
  if (!instructs) return verb.label === 'cancel' && !clause.inSubject ? 'other' : 'remark';
  if (!reportsTrouble && hasStrangeObject(clause, verb)) return verb.label === 'money' ? 'remark' : 'other';
  return clause.has('polite', 'want') || clause.scores.tentative < MOST_TENTATIVE ? 'instruction' : 'remark';
}

function isInstructed(route: FlowRoute, verbs: Cue[], asking: Clause[], topic: Clause[]): boolean {
  // A subject line alone instructs only where it is a sentence, or the body adds nothing.
  const saysMore = route !== 'address' && topic.some((clause) => !clause.inSubject && clause.unknownWords() > 2);
  const isHeading = (clause: Clause): boolean =>
    clause.inSubject && saysMore && !clause.has('want') && clause.references.length === 0;
  const weights = asking.flatMap((clause) => {
    const verb = clause.affirmed(...verbs);
    return verb && !isHeading(clause) ? weigh(route, clause, verb) : [];
  });
  return weights.includes('instruction') && !weights.includes('other');
}

const askingIn = (route: FlowRoute, clauses: Clause[], verbs: Cue[]): Clause[] =>
  clauses.filter((clause) => clause.affirms(...verbs) || (route === 'address' && clause.hasAddress));

/** A subject line only sums the body up, where that asks too. */
function preferBody(asking: Clause[]): Clause[] {
  const inBody = asking.filter(({ inSubject }) => !inSubject);
  return inBody.length > 0 ? inBody : asking;
}

/** Whether these clauses ask for the write clearly, without condition, and stand by it. */
export function isPlain(route: FlowRoute, clauses: Clause[], verbs = VERBS[route]): boolean {
  const topic = clauses.filter(({ aside }) => !aside);
  const asking = askingIn(route, topic, verbs);
  if (asking.length === 0 || asking.length > MOST_ASKING) return false;
  if (asking[0]!.source.clauses.some((clause) => clause.has('planted'))) return false;

  const isDoubted = (clause: Clause): boolean => {
    const setting = { route, verbs, clause, topic, ...surroundings(clause, topic) };
    return DOUBTS.some((doubt) => doubt(setting));
  };
  return !preferBody(asking).some(isDoubted) && isInstructed(route, verbs, asking, topic);
}

/** "The lid of the kettle is cracked. Send a new lid": what is wanted is what was named beside the product. */
function asksForPart(asking: Clause, clauses: Clause[]): boolean {
  if (asking.namesProduct || !asking.affirms('replace', 'send')) return false;
  const nouns = (clause: Clause): string[] =>
    clause.source.tokens
      .slice(clause.from, clause.to)
      .filter((_, at) => clause.isStrange(clause.from + at))
      .map(({ word }) => word);
  const wanted = nouns(asking);
  const faults = clauses.filter((clause) => clause.namesProduct && clause.affirms('damaged', 'missing'));
  return faults.some((clause) => nouns(clause).some((word) => wanted.includes(word)));
}

/** Whether all that is asked for is a sum of money, paperwork or a spare part, so that any proposal would be wrong. */
export function isBesideGoods(route: FlowRoute, clauses: Clause[]): boolean {
  if (route === 'tracking' || someAffirms(clauses, 'unwanted', 'chasing')) return false;
  const asking = preferBody(askingIn(route, clauses, VERBS[route]));
  return asking.length > 0 && asking.every((clause) => asksBesideGoods(route, clause) || asksForPart(clause, clauses));
}
