import type { Classifier, Scores } from '../../classifier/classifier';
import type { FlowRoute } from '../../domain/request';
import type { Lexicon } from '../words/lexicon';
import type { Cue, Vocabulary } from '../words/vocabulary';
import { ACTIONS, markNegated, PROBLEMS, type Found } from './cues';
import { ADDRESS, ITEM, maskedText, ORDER, type Token } from './tokens';

/** A message's text and tokens, which its clauses share. */
export interface Source {
  text: string;
  tokens: Token[];
  /** Every clause of the message, once it is split. */
  clauses: Clause[];
  /** Where the subject line ends in `text`. */
  subjectEnd: number;
  lexicon: Lexicon;
  classifier: Classifier;
}

/** What a clause says of the orders and products in it. */
export type Role = 'asked' | 'faulted' | 'kept' | 'fine' | 'background' | 'neutral';

/** An order or a product, where a clause names it. */
export interface Reference {
  token: Token;
  at: number;
  clause: Clause;
  role: Role;
}

/** A request or a complaint points at it. */
export const isPointed = ({ role }: { role: Role }): boolean => role === 'asked' || role === 'faulted';
/** The customer keeps it, or calls it fine. */
export const isSpared = ({ role }: { role: Role }): boolean => role === 'kept' || role === 'fine';

const MOST_SCORED = 40;
const EXCEPTION_REACH = 4;
const MOST_ADJECTIVES = 3;
const NOUNS: Cue[] = ['thing', 'measure', 'otherNumber', 'paperwork', 'packaging', 'variant'];
const NUMERAL = /^\d+$/;

export class Clause {
  role: Role;
  readonly references: Reference[] = [];
  readonly inSubject: boolean;
  readonly hasAddress: boolean = false;
  sentence = 0;
  /** Its sentence ends in a question mark. */
  asks = false;
  /** It tells of another occasion, so it asks for nothing. */
  aside = false;
  private scored?: Scores;
  private unknown?: number[];

  constructor(
    readonly source: Source,
    readonly from: number,
    readonly to: number,
    readonly cues: Found[],
    role?: Role,
  ) {
    markNegated(cues, source.lexicon);
    this.inSubject = this.token(from).start < source.subjectEnd;
    this.role = role ?? this.findRole();
    let excepted = false;
    for (let at = from; at < to; at++) {
      const token = this.token(at);
      this.hasAddress ||= token.word === ADDRESS;
      if (token.orderId === undefined && !token.item) continue;
      excepted ||= this.isExcepted(at);
      this.references.push({ token, at, clause: this, role: excepted ? 'kept' : this.role });
    }
  }

  get vocabulary(): Vocabulary {
    return this.source.lexicon.vocabulary;
  }

  get text(): string {
    const tokens = this.source.tokens.slice(this.from, this.to);
    const masked = maskedText(this.source.text, tokens, tokens[0]!.start, tokens.at(-1)!.end);
    return this.asks ? `${masked}?` : masked;
  }

  get scores(): Scores {
    return (this.scored ??= this.source.classifier.score(this.text));
  }

  get negatesSomething(): boolean {
    return this.cues.some(({ negated }) => negated);
  }

  get namesProduct(): boolean {
    return this.references.some(({ token }) => token.item !== undefined);
  }

  get namesOrder(): boolean {
    return this.references.some(({ token }) => token.orderId !== undefined);
  }

  /** It names goods that are in none of the customer's orders. */
  get namesStrangeGoods(): boolean {
    return this.references.some(({ token }) => token.item?.hits.length === 0);
  }

  get hasUnknownNoun(): boolean {
    return this.cues.some(({ label, to }) => label === 'determiner' && this.isUnknown(to));
  }

  token(at: number): Token {
    return this.source.tokens[at]!;
  }

  setAside(): void {
    this.aside = true;
    this.role = 'background';
    for (const reference of this.references) reference.role = 'background';
  }

  /** Adds a cue that follows from what is said, though no phrase says it. */
  infer(cue: Found): void {
    this.cues.push(cue);
    this.reread();
  }

  /** Takes the meaning from a cue, and hides its words from the classifier. */
  dismiss(cue: Found): void {
    cue.label = 'idiom';
    for (let at = cue.from; at < cue.to; at++) {
      if ((at < cue.gapFrom || at >= cue.gapTo) && !this.token(at).item) this.token(at).mask ??= '';
    }
    this.reread();
  }

  /** The same words, as if they named only what passes the test. */
  naming(test: (reference: Reference) => boolean): Clause {
    const clause = this.inRole(this.role);
    clause.references.splice(0, Infinity, ...clause.references.filter(test));
    return clause;
  }

  inRole(role: Role): Clause {
    const { source, from, to, cues, sentence, asks } = this;
    return Object.assign(new Clause(source, from, to, cues, role), { sentence, asks });
  }

  has(...labels: Cue[]): boolean {
    for (const { label } of this.cues) if (labels.includes(label)) return true;
    return false;
  }

  affirmed(...labels: Cue[]): Found | undefined {
    for (const cue of this.cues) if (!cue.negated && labels.includes(cue.label)) return cue;
    return undefined;
  }

  affirms(...labels: Cue[]): boolean {
    for (const { label, negated } of this.cues) if (!negated && labels.includes(label)) return true;
    return false;
  }

  denies(...labels: Cue[]): boolean {
    for (const { label, negated } of this.cues) if (negated && labels.includes(label)) return true;
    return false;
  }

  /** Whether the word at this position is part of one of these cues. */
  is(at: number, ...labels: Cue[]): boolean {
    for (const { label, from, to } of this.cues) if (from <= at && at < to && labels.includes(label)) return true;
    return false;
  }

  /** How many words are neither known to the vocabulary nor an order, a product or an address. */
  unknownWords(): number {
    return this.unknownPositions().length;
  }

  isUnknown(at: number): boolean {
    return this.unknownPositions().includes(at);
  }

  /** Unknown, or an everyday noun that is not the goods: "next week", "to my office". */
  isStrange(at: number): boolean {
    if (this.isUnknown(at)) return true;
    const holding = this.cues.filter(({ from, to }) => from <= at && at < to);
    return holding.length > 0 && !this.token(at).item && holding.every(({ label }) => NOUNS.includes(label));
  }

  /** How many words from here on are strange, other than those that describe a product or an order. */
  strangeWords(from = this.from): number {
    let strange = 0;
    for (let at = this.to - 1, described = 0; at >= from; at--) {
      if (this.token(at).item || this.is(at, 'order')) described = MOST_ADJECTIVES;
      else if (this.isStrange(at) && described-- <= 0) strange++;
      else if (this.is(at, 'determiner', 'outOf')) described = 0;
    }
    return strange;
  }

  private reread(): void {
    this.unknown = undefined;
    this.role = this.findRole();
    for (const reference of this.references) if (reference.role !== 'kept') reference.role = this.role;
  }

  private unknownPositions(): number[] {
    if (this.unknown) return this.unknown;
    this.unknown = [];
    for (let at = this.from; at < this.to; at++) if (!this.isKnown(at)) this.unknown.push(at);
    return this.unknown;
  }

  private isKnown(at: number): boolean {
    const { word } = this.token(at);
    return (
      this.cues.some(({ from, to, gapFrom, gapTo }) => from <= at && at < to && (at < gapFrom || at >= gapTo)) ||
      word === ORDER ||
      word === ITEM ||
      word === ADDRESS ||
      this.source.lexicon.numbers.has(word) ||
      NUMERAL.test(word)
    );
  }

  private findRole(): Role {
    if (this.affirms('cancel', 'giveBack', 'money', 'replace', 'redirect', 'chasing')) return 'asked';
    if (this.affirms(...PROBLEMS, 'unwanted') || this.denies('fine', 'keep')) return 'faulted';
    if (this.affirms('keep') || this.denies(...ACTIONS, 'redirect')) return 'kept';
    if (this.affirms('whereabouts', 'send')) return 'asked';
    if (this.affirms('fine') || this.denies(...PROBLEMS)) return 'fine';
    return this.has('bought') ? 'background' : 'neutral';
  }

  /** "Everything except the mug", "not order 12345". */
  private isExcepted(at: number): boolean {
    for (let before = at - 1; before >= Math.max(this.from, at - 1 - EXCEPTION_REACH); before--) {
      // In "all came except the mug", the exception is the complaint.
      if (this.is(before, 'except')) return !this.is(before, 'missing') && !this.is(before - 1, 'missing');
      if (this.is(before, 'negation')) return !this.has('missing');
      if (!this.is(before, 'determiner', 'order', 'numberSign', 'filler') || this.is(before, ...ACTIONS)) return false;
    }
    return false;
  }
}

export const someHas = (clauses: Clause[], ...labels: Cue[]): boolean =>
  clauses.some((clause) => clause.has(...labels));

export const someAffirms = (clauses: Clause[], ...labels: Cue[]): boolean =>
  clauses.some((clause) => !clause.aside && clause.affirms(...labels));

/** In words, also where a word is several tokens. */
export const unknownWordsIn = (clauses: Clause[]): number =>
  clauses.reduce((sum, clause) => sum + clause.unknownWords() / clause.vocabulary.tokensPerWord, 0);

export const bestScore = (clauses: Clause[], route: FlowRoute): number =>
  Math.max(0, ...clauses.slice(0, MOST_SCORED).map(({ scores }) => scores[route]));
