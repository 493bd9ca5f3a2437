import { bestHits, type ItemMention } from './catalogue';
import { isPointed, isSpared, type Clause, type Reference } from './clause';
import type { Message } from './message';

/** The clauses that are about one order. */
export interface Topic {
  clauses: Clause[];
  /** Named by its number. */
  orderId?: string;
  /** The orders that the words allow, when none is named. */
  candidates?: string[];
  /** Clauses that name no order, and were put here only for standing next to one that does. */
  guessed: Set<Clause>;
}

type Subject = Pick<Topic, 'orderId' | 'candidates'>;

const keyOf = ({ orderId, candidates }: Subject): string => orderId ?? candidates?.join('\n') ?? '';
const unique = (ids: string[]): string[] => [...new Set(ids)];
const isSetAside = (reference: Reference): boolean => isSpared(reference) || reference.clause.aside;

export const orderOf = ({ orderId, candidates }: Subject): string | undefined =>
  orderId ?? (candidates?.length === 1 ? candidates[0] : undefined);

function ordersHolding({ hits }: ItemMention, preferred: Set<string>): string[] {
  const inPreferred = hits.filter(({ order }) => preferred.has(order.id));
  return unique(bestHits(inPreferred.length > 0 ? inPreferred : hits).map(({ order }) => order.id));
}

/** Whether several numbers are a list, as in "A and B", and not "A instead of B" or "one of A and B". */
function isList(clause: Clause, numbers: Reference[]): boolean {
  const first = numbers[0]!.at;
  const picksFrom = clause.cues.some(({ label, to }) => label === 'outOf' && to > first - 2 && to <= first);
  if ((picksFrom && !clause.has('both', 'all')) || clause.has('or', 'some')) return false;
  return numbers.slice(1).every(({ at: next }, index) => {
    const previous = numbers[index]!.at;
    let joined = next === previous + 1;
    for (let at = previous + 1; at <= next; at++) {
      if (clause.isUnknown(at)) return false;
      joined ||= clause.is(at, 'and') || clause.token(at).pause > 0;
    }
    return joined;
  });
}

/** The orders that a clause points at by the products that it names. */
function holdersOf(clause: Clause, references: Reference[], preferred: Set<string>): string[][] {
  const trustsLikely = isPointed(clause) || preferred.size === 0;
  const holders = references.flatMap(({ token: { item } }) => {
    const trusted = item?.strength === 'firm' || (item?.strength === 'likely' && trustsLikely);
    return trusted && item.hits.length > 0 ? [ordersHolding(item, preferred)] : [];
  });
  const shared = holders[0]?.filter((id) => holders.every((ids) => ids.includes(id))) ?? [];
  return shared.length > 0 ? [shared] : holders;
}

function subjectsOf(clause: Clause, named: Set<string>, preferred: Set<string>): Subject[] {
  const references = clause.references.filter((reference) => !isSetAside(reference));
  if (references.length === 0) return [];
  const numbers = references.filter(({ token }) => token.orderId !== undefined);
  const ids = unique(numbers.map(({ token }) => token.orderId!));
  if (ids.length > 1 && !isList(clause, numbers)) return [{ candidates: ids }];
  if (ids.length > 0) return ids.map((orderId) => ({ orderId }));
  return holdersOf(clause, references, preferred).map((candidates) =>
    candidates.length === 1 && named.has(candidates[0]!) ? { orderId: candidates[0] } : { candidates },
  );
}

/** "Leave the other order alone" says nothing about the order at hand. */
function setsAsideAnother({ references }: Clause, { orderId, candidates }: Subject): boolean {
  if (!references.some(isSetAside)) return false;
  const ids = orderId === undefined ? candidates : [orderId];
  const owners = references
    .filter(isSetAside)
    .flatMap(
      ({ token }) =>
        token.orderId ?? (token.item!.strength === 'faint' ? [] : token.item!.hits.map(({ order }) => order.id)),
    );
  return ids !== undefined && owners.length > 0 && !owners.some((id) => ids.includes(id));
}

/** The orders that the customer names only to keep them out of it. */
export function ordersSetAside({ clauses }: Message): string[] {
  return unique(
    clauses
      .flatMap(({ references }) => references)
      .filter(isSetAside)
      .flatMap(({ token: { orderId, item } }) => {
        if (orderId !== undefined) return [orderId];
        // Keeping one of an order's products says nothing of the others.
        const hits = item?.strength === 'faint' ? [] : bestHits(item?.hits ?? []);
        return hits.length === 1 && hits[0]!.order.items.length === 1 && hits[0]!.item.quantity === 1
          ? [hits[0]!.order.id]
          : [];
      }),
  );
}

/** After two orders, "cancel them" means both, and "cancel the older one" leaves open which. */
function inherit(clause: Clause, subjects: Subject[]): Subject[] {
  const all = clause.has('both', 'all', 'several') && !clause.has('outOf', 'some', 'only');
  if (subjects.length === 1 || all || clause.role !== 'asked' || clause.affirms('whereabouts')) return subjects;
  return [{ candidates: unique(subjects.flatMap(({ orderId, candidates }) => orderId ?? candidates ?? [])) }];
}

const asksOfAnotherOrder = (clause: Clause): boolean =>
  clause.role === 'asked' &&
  clause.cues.some(
    ({ label, to }) =>
      label === 'rest' &&
      (clause.is(to, 'order', 'parcel') ||
        (clause.has('cancel') && clause.references.length === 0 && clause.is(to, 'oneThing'))),
  );

/** A clause that names no order takes the one named before it in its sentence, else after it there, else before that. */
function* withSubjects(clauses: Clause[], own: Subject[][]): Generator<[Clause, Subject[], 'own' | 'near' | 'far']> {
  const nearest = new Map<number, Subject[]>();
  clauses.forEach(({ sentence }, at) => {
    if (own[at]!.length > 0 && !nearest.has(sentence)) nearest.set(sentence, own[at]!);
  });
  const inBody = own.find((subjects, at) => subjects.length > 0 && !clauses[at]!.inSubject);
  let latest = inBody ?? own.find((subjects) => subjects.length > 0) ?? [{}];
  for (const [at, clause] of clauses.entries()) {
    if (own[at]!.length > 0) {
      nearest.set(clause.sentence, (latest = own[at]!));
      yield [clause, latest, 'own'];
      continue;
    }
    const near = nearest.get(clause.sentence);
    yield [clause, asksOfAnotherOrder(clause) ? [{}] : inherit(clause, near ?? latest), near ? 'near' : 'far'];
  }
}

/** Sorts clauses by the order they are about. `expected` orders win where a product is in several. */
export function splitTopics(clauses: Clause[], expected: string[]): Topic[] {
  const named = new Set<string>();
  for (const { references } of clauses) for (const { token } of references) if (token.orderId) named.add(token.orderId);
  const preferred = new Set([...named, ...expected]);
  const own = clauses.map((clause) => subjectsOf(clause, named, preferred));
  const keys = new Set<string>();
  for (const subjects of own) for (const subject of subjects) keys.add(keyOf(subject));

  const topics = new Map<string, Topic>();
  for (const [clause, subjects, distance] of withSubjects(clauses, own)) {
    for (const subject of subjects) {
      if (distance !== 'own' && setsAsideAnother(clause, subject)) continue;
      const key = keyOf(subject);
      const { orderId, candidates } = subject;
      const topic = topics.get(key) ?? { orderId, candidates, clauses: [], guessed: new Set() };
      topics.set(key, topic);
      topic.orderId ??= orderId;
      topic.clauses.push(clause);
      if (distance === 'far' && keys.size > 1) topic.guessed.add(clause);
    }
  }
  return [...topics.values()];
}
