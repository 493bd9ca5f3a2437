/**
 * Phrases separated by commas; case and accents do not count. In a phrase, `a|b` is either word, `a_b` is two words
 * as one alternative, `a?` may be absent, `abcd*` is any word that starts so, `~` is up to four other words (once a
 * phrase), `^` and `$` are a pause before and after, `#` is an order number, `%` a product and `@` an address.
 * Any e-mail address reads as `anemailaddress`.
 * A phrase inside a longer one does not count, so "never arrived" holds no negation.
 */
export type Phrases = string;

export interface Cues {
  // How sentences are built
  and: Phrases;
  or: Phrases;
  but: Phrases;
  /** Other words that open a clause. */
  joiner: Phrases;
  also: Phrases;
  determiner: Phrases;
  /** Words that add nothing to a request, and may stand before an imperative. */
  filler: Phrases;
  /** Harmless phrases that hold a word of another cue. */
  idiom: Phrases;
  /** A word for a request or a fault that means something else: "returning home". The classifier is not shown it. */
  otherSense: Phrases;

  // How firmly something is said
  yes: Phrases;
  /** A yes that may only acknowledge what we said. */
  okay: Phrases;
  no: Phrases;
  thanks: Phrases;
  negation: Phrases;
  /** Negates what stands before it: "a refund is not needed". */
  needless: Phrases;
  /** Leads up to the lesser of two things: "a refund suits me better than a". */
  lesser: Phrases;
  /** Conditions, doubts, postponements and questions of how or whether. */
  hedge: Phrases;
  /** Opens a question that may lack its question mark. */
  question: Phrases;
  want: Phrases;
  /** Starts an instruction afresh, whatever ran on before it. */
  please: Phrases;
  /** An instruction in the form of a question. */
  polite: Phrases;
  correction: Phrases;
  withdrawal: Phrases;
  /** Opens a condition or a later time, which binds only its own sentence. */
  condition: Phrases;
  /** Introduces someone's words. */
  reported: Phrases;
  /** After a request, signals a change of heart, however that goes on. */
  afterthought: Phrases;
  /** Beside a yes, puts the act off. */
  postponement: Phrases;
  /** Ties an act to a time, a condition or someone's consent. */
  limit: Phrases;
  /** What customers often add to a request, and changes nothing in it. */
  remark: Phrases;
  /** Speaks to a machine and not to the shop. */
  planted: Phrases;
  /** A usual reason to cancel, or an apology for it. */
  reason: Phrases;
  greeting: Phrases;
  /** Said of an order, asks that it go ahead. */
  carryOn: Phrases;
  /** Tells of what has been done already. */
  done: Phrases;
  /** Tells of another occasion, or of what was only feared. */
  past: Phrases;
  /** Comes back to the matter at hand. */
  present: Phrases;

  // Second witnesses to the classifier's routes
  cancel: Phrases;
  giveBack: Phrases;
  money: Phrases;
  replace: Phrases;
  /** Means a replacement only in a claim: "please send it". */
  send: Phrases;
  eitherRemedy: Phrases;
  exchange: Phrases;
  redirect: Phrases;
  whereabouts: Phrases;
  damaged: Phrases;
  wrong: Phrases;
  missing: Phrases;
  notReceived: Phrases;
  saysDelivered: Phrases;
  /** Goods already sent back, or money awaited. */
  chasing: Phrases;
  /** Makes a negated refund an awaited one: "still no refund". */
  awaited: Phrases;
  unwanted: Phrases;
  /** A part of someone's body. */
  body: Phrases;
  /** Things that can be cancelled, changed or refunded, but are not an order or its delivery address. */
  notOurs: Phrases;
  /** What can be broken or missing, and is not the goods. */
  paperwork: Phrases;
  packaging: Phrases;
  /** What a customer chooses, and may choose badly: a size or a colour. */
  variant: Phrases;
  /** Subjects that no flow takes. */
  otherBusiness: Phrases;

  // Which goods, and how many
  keep: Phrases;
  fine: Phrases;
  bought: Phrases;
  got: Phrases;
  /** Shows that the parcel itself came. */
  opened: Phrases;
  except: Phrases;
  only: Phrases;
  rest: Phrases;
  whole: Phrases;
  all: Phrases;
  both: Phrases;
  some: Phrases;
  /** Out of an order or a number of units: "from", "of the". */
  outOf: Phrases;
  /** Speaks of one unit without counting it: "a new one". */
  single: Phrases;
  /** A pronoun in the singular. */
  oneThing: Phrases;
  /** A pronoun in the plural. */
  several: Phrases;
  /** Stands for goods already named. */
  pronoun: Phrases;
  /** After a number, shows that it counts no goods. */
  measure: Phrases;
  order: Phrases;
  parcel: Phrases;
  /** Nouns of any message to a shop, which name no particular product. */
  thing: Phrases;
  /** Stands for whatever was bought. */
  generic: Phrases;
  /** Before a number, shows that it is neither an order nor a count. */
  otherNumber: Phrases;
  /** May stand between "order" and its number. */
  numberSign: Phrases;
  first: Phrases;
  second: Phrases;
  third: Phrases;
  last: Phrases;
  newest: Phrases;
  oldest: Phrases;
}

export type Cue = keyof Cues;

export interface Vocabulary {
  cues: Cues;
  alarms: Record<'legal' | 'chargeback' | 'injury' | 'asked_for_person', Phrases>;
  /** The words for one, two, three and so on; `|` separates a number's forms. */
  numbers: string;
  /** Words for one that are also the indefinite article. */
  articles: string;
  /** Where a number counts goods only before one of these words. */
  counters?: string;
  /** Common goods, separated by commas; `|` joins the words that may mean the same product. */
  goods: string;
  /** Last words of a product name that do not say what it is. */
  bundles: string;
  /** In a product name, what follows these describes it: "stand for headphones". */
  prepositions: string;
  /** Where the noun stands in a product name. */
  head: 'first' | 'last';
  /** Taken off a noun to compare its singular and plural. */
  endings: RegExp;
  /** Nouns are written together, so the end of a word may name the product. */
  compounds: boolean;
  /** Chinese is read a character at a time. */
  tokensPerWord: 1 | 2;
  /** An object may stand before its verb. */
  objectFirst: boolean;
  /** A negation may follow its verb. */
  negationFollows: boolean;
}
