import { isPointed, isSpared, type Clause } from './clause';
import { PROBLEMS } from './cues';
import { countsIn } from './quantity';
import { otherSenses } from './senses';

/** Whether a clause brings in a noun of its own, rather than saying "it". */
const hasOwnNoun = (clause: Clause): boolean =>
  clause.references.length > 0 || clause.has('rest') || clause.hasUnknownNoun;

/** "I ordered four and got three", "five of the six came": the numbers alone say that some are missing. */
function noteShortfall(earlier: Clause, clause: Clause): void {
  const got = clause.affirmed('got');
  if (!got || clause.role === 'faulted' || clause.role === 'asked' || clause.role === 'fine' || clause.aside) return;
  if (!earlier.has('bought') && !(earlier === clause && clause.has('outOf'))) return;
  const [ordered, received] = [countsIn(earlier), countsIn(clause)].map((counts) => counts.map(({ value }) => value));
  if (Math.min(...received!) < Math.max(...ordered!)) clause.infer({ ...got, label: 'missing', to: got.from + 2 });
}

/** "Last time…" tells of another occasion until the sentence comes back to this one. */
function isAside(clause: Clause, previous?: Clause): boolean {
  if (clause.has('past')) return !clause.has('present');
  return !!previous?.aside && !clause.has('but', 'joiner', 'present', 'want', 'polite');
}

/** "I feared they were all broken, but it is just one": what was feared is true of that one. */
function narrowFear(feared: Clause, clause: Clause): void {
  const fault = feared.affirmed(...PROBLEMS);
  const narrows = clause.has('but') && clause.has('only') && !clause.has('negation', 'got');
  if (!fault || !narrows || clause.aside || clause.role !== 'neutral' || clause.strangeWords() > 0) return;
  if (clause.namesProduct || countsIn(clause).length > 0)
    clause.infer({ ...clause.affirmed('but')!, label: fault.label });
}

/** "The mug is broken and so is the plate." */
function echo({ role }: Clause, clause: Clause): void {
  const addsNothing = clause.role === 'neutral' && clause.unknownWords() === 0 && !clause.has('negation', 'got');
  if (!addsNothing || !clause.namesProduct || (role !== 'faulted' && role !== 'fine')) return;
  for (const reference of clause.references) reference.role = role;
}

/** "The coat is lovely but too big", "the vase's box was crushed but it is fine". */
function overrule(previous: Clause, clause: Clause): void {
  for (const reference of previous.references) {
    const praised = isSpared(reference) && !previous.has('negation', 'except');
    const onlyWrapping = reference.role === 'faulted' && previous.has('thing', 'parcel');
    if (praised && isPointed(clause)) reference.role = clause.role;
    else if (reference.role === 'asked' && clause.affirms('keep')) reference.role = 'kept';
    else if (onlyWrapping && clause.role === 'fine') reference.role = 'fine';
  }
}

/** What a clause takes over from the one before it, or changes in it. */
export function readOn(before: Clause | undefined, clause: Clause): void {
  const previous = before?.sentence === clause.sentence ? before : undefined;
  for (const cue of otherSenses(clause)) clause.dismiss(cue);
  if (isAside(clause, previous)) clause.setAside();
  if (previous?.aside) narrowFear(previous, clause);
  if (before && clause.has('also')) echo(before, clause);
  if (previous) noteShortfall(previous, clause);
  noteShortfall(clause, clause);
  if (previous && !previous.aside && clause.has('but') && !hasOwnNoun(clause)) overrule(previous, clause);
}
