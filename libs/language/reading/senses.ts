import type { Cue } from '../words/vocabulary';
import type { Clause } from './clause';
import type { Found } from './cues';

/** Nothing in the clause ties its verb to the shop: no goods, no order, no wish and no question. */
function isStory(clause: Clause): boolean {
  if (clause.references.length > 0 || clause.asks || clause.inSubject) return false;
  if (clause.has('want', 'polite', 'hedge', 'question', 'order', 'parcel', 'generic', 'money', 'reported'))
    return false;
  return !clause.cues.some(({ label, from }) => label === 'pronoun' && !clause.is(from, 'determiner'));
}

/** "My flight was cancelled" has a subject of its own, and "I return from Denver" no object. */
function actsElsewhere(clause: Clause, { label, from, to }: Found): boolean {
  if (from === clause.from || !isStory(clause)) return false;
  if (clause.is(clause.from, 'determiner') && !clause.is(clause.from + 1, 'filler')) return from > clause.from + 1;
  if (label === 'cancel' || to - from > 1) return false;
  let next = to;
  while (clause.is(next, 'filler', 'outOf')) next++;
  return next < clause.to && clause.isStrange(next);
}

/** "The link is broken", "I never got the email". */
function faultsPaperwork(clause: Clause, fault: Found): boolean {
  const touches = (from: number, to: number, between: Cue): boolean => {
    while (from < to && clause.is(from, between)) from++;
    return from >= to;
  };
  return clause.cues.some(
    ({ label, from, to }) =>
      (label === 'paperwork' || label === 'otherBusiness') &&
      !clause.token(to - 1).item &&
      (from < fault.from
        ? !clause.namesProduct && touches(to, fault.from, 'filler')
        : fault.label !== 'damaged' && touches(fault.to, from, 'determiner')),
  );
}

/** "Thanks for the refund", "I got the replacement". */
const tellsOfRemedy = (clause: Clause, { negated }: Found): boolean =>
  !negated && !clause.asks && clause.has('done') && !clause.has('want', 'polite', 'chasing');

const TESTS = new Map<Cue, (clause: Clause, cue: Found) => boolean>([
  ['otherSense', () => true],
  ['cancel', actsElsewhere],
  ['giveBack', actsElsewhere],
  ['damaged', faultsPaperwork],
  ['wrong', faultsPaperwork],
  ['missing', faultsPaperwork],
  ['notReceived', faultsPaperwork],
  ['money', tellsOfRemedy],
  ['replace', tellsOfRemedy],
]);

/** The cues whose words have another sense here. They would mislead the classifier as much as the rules. */
export const otherSenses = (clause: Clause): Found[] =>
  clause.cues.filter((cue) => TESTS.get(cue.label)?.(clause, cue));
