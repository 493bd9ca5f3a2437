import { basisOf } from '../domain/basis';
import type { HandoverReason } from '../domain/handover';
import type { Command, Report, ToolCall } from '../domain/messages';
import type { Note } from '../domain/note';
import type { Order } from '../domain/order';
import type { Answer, Details, FlowRoute, Question } from '../domain/request';
import type { Write } from '../domain/write';
import { chooseOrder, withLines } from './choose';
import type { Decision, Procedure, Situation } from './decision';
import type { Context, Step } from './flow';
import { proposalNote, subjectOf, type Subject } from './notes';

const MOST_QUESTIONS = 4;
const LISTING_GOODS: Question[] = ['which_items', 'which_remedy', 'confirm'];

/** A write with what it was decided on, and what to tell beside its result. */
export interface Action extends Subject {
  write: Write;
  basis: string;
  notes: Note[];
}

export interface RequestData {
  route: FlowRoute;
  details: Details;
  plain: boolean;
  wroteAt: number;
  /** The order, once it is known to be this customer's. */
  orderId?: string;
  asked: Question[];
  /** What we asked the customer to confirm, until they change it. */
  proposed?: Action;
  /** The customer's last answer changed the details. */
  amended?: boolean;
  action?: Action;
  approvalId?: string;
  ledgerKey?: string;
  /** How often the order changed between deciding and writing. */
  restarts: number;
  /** The customer wrote again once it was too late to stop the write. */
  overtaken?: boolean;
}

export type RequestStep = Step<RequestData>;

/** A report's order is always the request's own. */
export type Told = Report & { orderId?: never };

export const asking = (question: Question): string => `asking_${question}`;
export const authorising = (tool: Write['tool']): string => `authorising_${tool}`;
export const call = (toolCall: ToolCall): Command => ({ type: 'call', call: toolCall });

export function report<Data extends RequestData>(to: string, data: Data, told: Told, context: Context): Step<Data> {
  const event = { type: 'reported', number: context.run, report: { orderId: data.orderId, ...told } } as const;
  return { to, data, commands: [{ type: 'tell_ticket', event }] };
}

export function resolve<Data extends RequestData>(data: Data, notes: Note[], context: Context): Step<Data> {
  return report('resolved', data, { status: 'resolved', notes }, context);
}

export function escalate<Data extends RequestData>(
  data: Data,
  reason: HandoverReason,
  context: Context,
  notes: Note[] = [],
  remark?: string,
): Step<Data> {
  const handedOver: Note = { kind: 'handed_over', route: data.route, orderId: data.orderId };
  return report('handed_over', data, { status: 'escalated', reason, remark, notes: [...notes, handedOver] }, context);
}

export function checkOrder(data: RequestData): RequestStep {
  const { orderId, candidates } = data.details;
  const orderIds = orderId === undefined ? candidates : [orderId];
  const afresh = { ...data, orderId: undefined, action: undefined, approvalId: undefined };
  return { to: 'checking_order', data: afresh, commands: [call({ type: 'find_orders', orderIds })] };
}

export function authorise<Data extends RequestData>(data: Data, action: Action): Step<Data> {
  const { write, basis } = action;
  const commands = [call({ type: 'authorise', write, basis, approvalId: data.approvalId })];
  return { to: authorising(write.tool), data: { ...data, action }, commands };
}

export function takeAnswer(data: RequestData, answer: Answer, context: Context, question?: Question): RequestStep {
  const { stance, details } = answer;
  if (stance === 'stop') return resolve(data, [{ kind: 'left_as_is', orderId: data.orderId }], context);
  // The choice of remedy names the order and the goods, so choosing one is consent.
  const consents = stance === 'go' || (stance === 'detail' && question === 'which_remedy');
  const plain = consents || (stance === 'detail' && data.plain);
  return checkOrder({ ...data, plain, details: details ?? data.details, amended: details !== undefined });
}

function ask(data: RequestData, question: Question, notes: Note[], context: Context): RequestStep {
  const before = data.asked.filter((earlier) => earlier === question).length;
  if (question === 'order_not_found' && before > 0) return escalate(data, 'order_not_found', context);
  if (before > 1 || data.asked.length >= MOST_QUESTIONS) return escalate(data, 'unclear', context);
  const waiting: Told = { status: 'waiting_customer', question, details: data.details, notes };
  return report(asking(question), { ...data, asked: [...data.asked, question] }, waiting, context);
}

/** The goods count too: a cancellation names only its order, which may have grown since. */
const termsOf = ({ write, goods }: Action): string => JSON.stringify([write, goods]);

/** Writes only on a plain request with nothing guessed, or on a yes to exactly this write. */
function writeOrConfirm(
  data: RequestData,
  { write, sure, notes = [] }: Extract<Decision, { do: 'write' }>,
  order: Order,
  context: Context,
): RequestStep {
  const action = { write, notes, basis: basisOf(order, write), ...subjectOf(order, write) };
  const agreed = data.proposed && termsOf(data.proposed) === termsOf(action);
  const asInstructed = sure && (!data.proposed || data.amended);
  if (data.plain && (agreed || asInstructed)) return authorise(data, action);
  const details = 'items' in write.input ? withLines(data.details, order.id, write.input.items) : data.details;
  const proposal = proposalNote(write, action, context.ticket.customer.verified);
  return ask({ ...data, details, plain: false, proposed: action }, 'confirm', [...notes, proposal], context);
}

function situationOf({ details, wroteAt, asked, proposed }: RequestData, orders: Order[], context: Context): Situation {
  const { policy, now, ticket } = context;
  const proposedOn = orders.find(({ id }) => id === proposed?.write.input.orderId);
  return {
    details,
    verified: ticket.customer.verified,
    policy,
    now,
    wroteAt,
    goodsShown: asked.some((question) => LISTING_GOODS.includes(question)),
    proposalHolds: !!proposed && !!proposedOn && basisOf(proposedOn, proposed.write) === proposed.basis,
  };
}

/** Nobody is asked anything for the sake of a write that the store cannot make. */
function isBeyondStore(procedure: Procedure, decision: Decision, details: Details, { unsupported }: Order): boolean {
  if (!unsupported) return false;
  if (decision.do === 'write') return unsupported.includes(decision.write.tool);
  const writes = procedure.asksTowards?.(details) ?? procedure.writes;
  return decision.do === 'ask' && writes.length > 0 && writes.every((tool) => unsupported.includes(tool));
}

export function decide(procedure: Procedure, before: RequestData, orders: Order[], context: Context): RequestStep {
  const situation = situationOf(before, orders, context);
  const chosen = chooseOrder(procedure, orders, situation);
  if ('question' in chosen) {
    return ask({ ...before, details: chosen.details ?? before.details }, chosen.question, [chosen.note], context);
  }

  const { order } = chosen;
  const decision = procedure.decide(order, situation);
  const details = { ...(('details' in decision && decision.details) || before.details), orderId: order.id };
  // From here the order is named, so a guess at it must live on as a need to confirm.
  const data = { ...before, details, orderId: order.id, plain: before.plain && chosen.sure };
  if (isBeyondStore(procedure, decision, details, order)) return escalate(data, 'store_cannot', context);
  switch (decision.do) {
    case 'tell':
      return resolve(data, decision.notes, context);
    case 'ask':
      return ask(data, decision.question, [decision.note], context);
    case 'write':
      return writeOrConfirm(data, decision, order, context);
    case 'hand_over':
      return escalate(data, decision.reason, context, decision.notes);
    case 'reroute': {
      const request = {
        route: decision.route,
        details,
        plain: data.plain && decision.sure !== false && !data.proposed,
      };
      return report('rerouted', data, { status: 'rerouted', request, notes: [] }, context);
    }
  }
}
