import type { Classifier } from '../../classifier/classifier';
import type { Order } from '../../domain/order';
import type { Routing } from '../../domain/reading';
import type { FlowRoute } from '../../domain/request';
import { findAddress, type FoundAddress } from '../address/find';
import type { Lexicon } from '../words/lexicon';
import { Catalogue } from './catalogue';
import type { Clause } from './clause';
import { markNumbers, OrderNumbers } from './order-numbers';
import { isWitnessed } from './routes';
import { splitClauses } from './split';
import { maskedText, tokenize } from './tokens';
import type { Writing } from './writing';

/** A message read against one customer's orders. */
export class Message {
  readonly clauses: Clause[];
  /** The text as the classifier should see it. */
  readonly masked: string;
  readonly address?: FoundAddress;
  /** Absent until `decide` is called. */
  decision?: Routing;
  private readonly namesOrder: boolean;
  private readonly numbers: OrderNumbers;
  private readonly ordersById: Map<string, Order>;

  constructor(
    readonly writing: Writing,
    readonly orders: Order[],
    readonly lexicon: Lexicon,
    readonly classifier: Classifier,
  ) {
    const { text, subjectEnd } = writing;
    const catalogue = new Catalogue(orders, lexicon);
    this.numbers = new OrderNumbers(orders);
    this.ordersById = new Map(orders.map((order) => [order.id, order]));
    // Every address has a number in it, or a word that announces it.
    const hasNumber = writing.tokens.some(({ word }) => /\d/.test(word) && this.numbers.own(word) === undefined);
    this.address = hasNumber ? this.addressIn(text) : undefined;

    const addresses = this.address?.spans ?? [];
    const isProductWord = (word: string): boolean => catalogue.has(word);
    const tokens = catalogue.mark(
      markNumbers(text, writing.tokens, { numbers: this.numbers, lexicon, addresses, isProductWord }),
    );
    this.namesOrder = tokens.some(({ item, orderId }) => item ?? this.order(orderId));
    this.clauses = splitClauses({ text, tokens, clauses: [], subjectEnd, lexicon, classifier });
    this.masked = maskedText(text, tokens, 0, text.length);
  }

  /** The classifier's routes for the whole message. It may be slow, so ask only where the answer matters. */
  async decide(): Promise<FlowRoute[]> {
    const bearsOut = (route: FlowRoute): boolean =>
      this.namesOrder || (this.orders.length > 0 && isWitnessed(route, this.clauses));
    this.decision ??= await this.classifier.decide(this.masked, { bearsOut });
    return this.decision.routes.flatMap(({ route }) => (route === 'agent' ? [] : [route]));
  }

  order(id: string | undefined): Order | undefined {
    return id === undefined ? undefined : this.ordersById.get(id);
  }

  addressIn(text: string): FoundAddress | undefined {
    return findAddress(
      text,
      this.orders.map(({ address }) => address),
    );
  }

  /** The orders that the message is about when its own words name none. */
  impliedOrderIds(): string[] {
    const { orderId, context } = this.writing;
    if (orderId) return [this.numbers.own(orderId) ?? orderId];
    for (const text of context) {
      if (!/\d/.test(text)) continue;
      const surroundings = { numbers: this.numbers, lexicon: this.lexicon, addresses: [], isProductWord: () => false };
      const named = markNumbers(text, tokenize(text), surroundings).flatMap((token) => token.orderId ?? []);
      const own = named.filter((id) => this.ordersById.has(id));
      // Quoted mail is full of numbers, so only a subject can name an order that is not the customer's.
      const ids = own.length > 0 || text !== context[0] ? own : named.slice(0, 1);
      if (ids.length > 0) return [...new Set(ids)];
    }
    return [];
  }
}
