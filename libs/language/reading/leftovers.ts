import type { FlowRoute } from '../../domain/request';
import type { Cue } from '../words/vocabulary';
import type { Clause } from './clause';
import { countsIn } from './quantity';

/**
 * No list holds every way to qualify a request. But to do so, a clause must either limit something or point back at
 * the request, and each language has only a few words for that.
 */
const LIMITS: Cue[] = ['limit', 'only', 'but', 'except', 'some', 'condition', 'afterthought'];
const POINTERS: Cue[] = ['pronoun', 'negation', 'also', 'rest', 'first', 'second', 'want', 'fine', 'reported'];
const HARMLESS: Cue[] = ['reason', 'unwanted', 'thanks', 'greeting'];

export const givesReason = (clause: Clause): boolean => clause.has(...HARMLESS, 'bought');

/** The cues of these kinds that stand on their own, and not inside a harmless phrase such as "before it ships". */
const said = (clause: Clause, labels: Cue[]): Cue[] =>
  labels.filter((wanted) =>
    clause.cues.some(({ label, from }) => label === wanted && !clause.is(from, 'idiom', 'remark')),
  );

export const setsLimit = (clause: Clause): boolean => said(clause, ['limit', 'postponement']).length > 0;

/** The reader has made something of it: a request, a complaint, or goods that are not meant. */
function isRead(clause: Clause, route: FlowRoute): boolean {
  const { role, references } = clause;
  // "Cancel that" may take any other request back.
  if (route !== 'cancel' && clause.affirms('cancel') && references.length === 0) return false;
  if (role === 'asked' || role === 'faulted') return route !== 'cancel' || !clause.affirms('whereabouts');
  if (role === 'neutral' || role === 'background') return false;
  // "No refund" chooses the other remedy, and "nothing is wrong with it" suits a return.
  const suits = route === 'claim' ? clause.denies('money', 'replace', 'send') : route === 'refund' && role === 'fine';
  return suits || references.length > 0 || clause.has('rest');
}

/** "It looked better in the photo": the goods are the subject, and nothing is wished. */
const describesGoods = (clause: Clause): boolean =>
  clause.is(clause.from, 'oneThing', 'several') &&
  !clause.is(clause.from, 'determiner') &&
  !clause.has('want', 'fine', 'rest', 'also');

/** "With a discount I'll take it", which sounds like a reason. */
const wantsGoods = (clause: Clause): boolean =>
  clause.has('want') && clause.has('pronoun') && !clause.has('negation', 'unwanted', 'polite', 'thanks', 'remark');

/** Whether a clause beside a request may change it in a way that we have not read. */
export function isLeftOver(clause: Clause, route: FlowRoute): boolean {
  if (clause.aside || clause.hasAddress || isRead(clause, route)) return false;
  if (said(clause, LIMITS).length > 0 || clause.affirms('keep', 'cancel')) return true;
  if ((route === 'cancel' || route === 'refund') && wantsGoods(clause)) return true;
  if (clause.has(...HARMLESS, 'remark')) return false;
  if (countsIn(clause).length > 0 || setsLimit(clause)) return true;
  if (clause.strangeWords() === 0) return said(clause, ['negation', 'fine']).length > 0 || clause.namesProduct;
  const earlier = clause.source.clauses.filter(({ sentence, to }) => sentence === clause.sentence && to <= clause.from);
  const goesOn = clause.is(clause.from, 'and', 'determiner');
  // "…and get the red one", "…, the bigger model": the sentence goes on to say what is wanted.
  if (goesOn && earlier.some(({ role, hasAddress }) => role === 'asked' || hasAddress)) return true;
  if (route !== 'cancel' && (describesGoods(clause) || (goesOn && earlier.some(givesReason)))) return false;
  // Any story has an "it" or a "not", so one is let pass where the act can be undone.
  return clause.namesOrder || said(clause, POINTERS).length + clause.references.length > (route === 'cancel' ? 0 : 1);
}
