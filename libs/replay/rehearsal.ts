import { randomUUID } from 'node:crypto';
import type { AgentCall } from '../domain/agent';
import type { Call, FlowName, ToolCall, Topic } from '../domain/messages';
import type { Order } from '../domain/order';
import type { Conversation, Mail, Reading } from '../domain/reading';
import type { Ticket } from '../domain/ticket';
import type { CallAnswer, Caller, Worker } from '../engine/worker';
import type { Flow } from '../flow/flow';
import type { Sources } from '../language/reading/read';
import { HOUR_MS, type Policy } from '../policy/policy';
import { ToolExecutor } from '../tools/executor';
import { BadAnswer } from '../tools/order-reader';
import { DiskMap } from './disk-map';
import { hold } from './held';
import type { OrderSource } from './order-source';
import { doneIn, outcomeOf, proposedIn, type Outcome, type Spending } from './outcome';
import { newFile, playOut } from './play';
import { PretendStore, type PretendWrite } from './pretend-store';

const DAY_MS = 24 * HOUR_MS;
const NO_ORDERS: OrderSource = { ordersOf: async () => ({ orders: [] }), order: async () => undefined };

/** The answer to the agent's calls, as where no key is set. */
const NO_MODEL: CallAnswer = { type: 'stopped', reason: 'no_flow' };

export type AgentAnswers = (call: AgentCall, caller: Caller, tools: ToolExecutor) => Promise<CallAnswer>;

export type Reader = (conversation: Conversation, sources: Pick<Sources, 'sender' | 'orders'>) => Promise<Reading>;

/** The parts of the product that a replay runs. */
export interface Cast {
  flows: Record<FlowName, Flow>;
  /** It must not ask to wait. Absent: what no flow takes goes to a person. */
  agent?: AgentAnswers;
}

/** What a customer's earlier tickets leave behind, as the database and the store would keep it. */
interface CustomerPast {
  writes: PretendWrite[];
  held: Spending[];
  /** When their latest tickets were answered. */
  answered: number[];
}

export interface Arrival {
  ticket: Omit<Ticket, 'id'>;
  mail: Mail;
  at: number;
  read: Reader;
  /** Absent: route it, and stop there. */
  orders?: OrderSource;
}

const isToolCall = (call: Call): call is ToolCall => ['find_orders', 'authorise', 'perform'].includes(call.type);

function noneIfUnreadable(error: unknown): Order[] {
  if (error instanceof BadAnswer) return [];
  throw error;
}

/** Plays tickets one after another under one policy, with the real flows and tools. Nothing that they send leaves it. */
export class Rehearsal {
  private readonly workers: ReadonlyMap<Topic, Worker>;
  private readonly routingWorkers: ReadonlyMap<Topic, Worker>;
  private readonly customers = new DiskMap<CustomerPast>();
  private readonly payoutsByDay = new Map<number, Record<string, number>>();
  private readonly store = new PretendStore();
  /** That of the ticket being played. */
  private read!: Reader;

  constructor(
    private readonly policy: Policy,
    private readonly cast: Cast,
  ) {
    const workers = Object.values(cast.flows).map((flow): [Topic, Worker] => {
      const tools = new ToolExecutor(flow.name, this.store);
      return [flow.name, { flow, call: (call, caller) => this.call(call, caller, tools) }];
    });
    this.workers = new Map(workers);
    this.routingWorkers = new Map(workers.filter(([name]) => name === 'router' || name === 'agent'));
  }

  /** Throws if the orders cannot be read, and then leaves no trace. */
  async play({ ticket, mail, at, read, orders }: Arrival): Promise<Outcome> {
    const { email } = ticket.customer;
    const past = this.customers.get(email) ?? { writes: [], held: [], answered: [] };
    const answered = past.answered.filter((earlier) => Math.abs(at - earlier) < HOUR_MS);
    const day = Math.floor(at / DAY_MS);
    const payouts = { ...this.payoutsByDay.get(day) };
    const file = { ...newFile({ ...ticket, id: randomUUID() }, mail, at), payouts, repliesToSender: answered.length };
    this.read = read;
    this.store.visit(orders ?? NO_ORDERS, past.writes, at);
    await playOut(file, orders ? this.workers : this.routingWorkers, this.policy, at);

    const { held, change } = hold(past.held, doneIn(file), proposedIn(file));
    const outcome = outcomeOf(file, change, (orderId) => this.store.hasMovedOn(orderId));
    if (outcome.status !== 'ignored') answered.push(at);
    this.payoutsByDay.set(day, payouts);
    if (orders)
      this.customers.set(email, { ...past, held, answered: answered.slice(-this.policy.replies.perSenderPerHour) });
    return outcome;
  }

  close(): void {
    this.customers.close();
  }

  private async call(call: Call, caller: Caller, tools: ToolExecutor): Promise<CallAnswer> {
    if (isToolCall(call)) return tools.call(call, caller);
    if (call.type !== 'read_messages') return this.cast.agent?.(call, caller, tools) ?? NO_MODEL;
    const orders = (): Promise<Order[]> => tools.findOrders({}, caller).catch(noneIfUnreadable);
    const reading = await this.read(call.conversation, { sender: caller.ticket.customer.email, orders });
    return { type: 'read', reading, repliesToSender: caller.desk.file.repliesToSender };
  }
}
