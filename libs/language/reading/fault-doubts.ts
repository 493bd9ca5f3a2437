import type { Order } from '../../domain/order';
import type { FlowRoute } from '../../domain/request';
import { someAffirms, someHas, type Clause } from './clause';
import { remedyIn } from './complaint';
import { PROBLEMS } from './cues';

const HINT_OF_FAULT = 0.12;
const FAULT_IN_CLAUSE = 0.75;
const FAULT_IN_ALL = 0.3;

const claimScore = (clauses: Clause[]): number =>
  clauses[0]!.source.classifier.score(clauses.map(({ text }) => text).join('. ')).claim;

/** "A truck must have driven over it. Refund it": money is wanted, for what may be a fault in words that we do not know. */
function hintsAtFault(clauses: Clause[]): boolean {
  if (someAffirms(clauses, 'giveBack', 'unwanted', 'chasing', 'fine')) return false;
  if (clauses.some((clause) => clause.denies(...PROBLEMS))) return false;
  if (clauses.some((clause) => (clause.aside && clause.affirms(...PROBLEMS)) || clause.namesStrangeGoods)) return true;
  return clauses.some((clause) => clause.unknownWords() > 0) && claimScore(clauses) >= HINT_OF_FAULT;
}

/** "The wrong size" may be the customer's own choice, unless the shop is said to have sent it. */
function blamesNobody(faults: Clause[], clauses: Clause[]): boolean {
  const isOfChoice = (clause: Clause): boolean => {
    const found = clause.cues.filter(({ label }) => PROBLEMS.includes(label));
    return found.length === 1 && found[0]!.label === 'wrong' && clause.has('variant');
  };
  return faults.every(isOfChoice) && (someAffirms(clauses, 'unwanted') || !someHas(clauses, 'got', 'bought'));
}

/** "I have nowhere to wear it": a word for a fault, among words that we do not know, where the classifier sees none. */
const mayBeFigurative = (faults: Clause[], clauses: Clause[]): boolean =>
  !someHas(clauses, 'fine', 'except', 'opened') &&
  faults.every((clause) => clause.strangeWords() > 0 && clause.scores.claim < FAULT_IN_CLAUSE) &&
  claimScore(clauses) < FAULT_IN_ALL;

const faultsOnlyPackaging = (faults: Clause[], clauses: Clause[]): boolean =>
  someAffirms(clauses, 'giveBack', 'unwanted') &&
  faults.every((clause) => clause.affirms('damaged') && clause.has('packaging') && !clause.namesProduct);

function mayBeNoFault(clauses: Clause[]): boolean {
  const faults = clauses.filter((clause) => !clause.aside && clause.affirms(...PROBLEMS));
  if (faults.length === 0 || remedyIn(clauses) === 'reship') return false;
  return [blamesNobody, mayBeFigurative, faultsOnlyPackaging].some((test) => test(faults, clauses));
}

/**
 * Faulty goods are paid for at once, and others must come back first. The customer may say yes to either, so where
 * the words leave open which it is, neither is proposed.
 */
export function isFaultInDoubt(route: FlowRoute, clauses: Clause[], orders: Order[]): boolean {
  const isKept = ({ status, returns }: Order): boolean => status === 'delivered' && returns.length === 0;
  if (!orders.some(isKept)) return false;
  if (route === 'claim') return mayBeNoFault(clauses);
  return route === 'refund' && orders.every(({ status }) => status === 'delivered') && hintsAtFault(clauses);
}
