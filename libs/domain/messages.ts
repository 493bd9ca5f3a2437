import type { AgentCall, AgentEvent, MemoryJob } from './agent';
import type { Proposal } from './approval';
import type { Handover, HandoverReason } from './handover';
import type { Note } from './note';
import type { Order } from './order';
import type { Conversation, Mail, Reading } from './reading';
import { FLOW_ROUTES, type Answer, type Details, type Question, type Request, type Route } from './request';
import type { Write, Written } from './write';

export const FLOW_NAMES = ['router', ...FLOW_ROUTES, 'agent'] as const;
export type FlowName = (typeof FLOW_NAMES)[number];

/** Their jobs follow from a ticket, and do not keep it `processing`. */
export const BACKGROUND_TOPICS = ['dispatcher', 'memory'] as const;
export type BackgroundTopic = (typeof BACKGROUND_TOPICS)[number];

export const TOPICS = [...FLOW_NAMES, ...BACKGROUND_TOPICS] as const;
export type Topic = (typeof TOPICS)[number];

export const isBackground = (topic: Topic): topic is BackgroundTopic =>
  (BACKGROUND_TOPICS as readonly Topic[]).includes(topic);

/** A ticket's own flow is its run 0; its requests are runs 1, 2 and so on. */
export const TICKET_RUN = 0;

/** The ticket's state while it holds customer text that nobody has read. No write starts meanwhile. */
export const READING = 'reading';

/** Where a request stands, as its flow tells the ticket. */
export type Report = { orderId?: string; notes: Note[] } & (
  | { status: 'resolved' }
  | { status: 'waiting_customer'; question?: Question; details?: Details }
  | { status: 'waiting_approval'; details?: Details }
  /** `remark` is for the person who takes over: the agent's summary, or a draft that it could not send. */
  | { status: 'escalated'; reason: HandoverReason; remark?: string }
  | { status: 'rerouted'; request: Request }
  /** The agent passes requests to the flows. Unless that is `final`, it gets their results back. */
  | { status: 'delegated'; requests: Request[]; final: boolean }
);

export type TicketEvent =
  | { type: 'customer_wrote'; messageId: string; mail: Mail; at: number }
  | { type: 'staff_wrote'; messageId: string; mail: Mail }
  /** Somebody else wrote on a help desk's thread, or somebody who may only claim to be its verified customer. */
  | { type: 'stranger_wrote'; messageId: string; mail: Mail }
  | { type: 'staff_took_over'; by: string }
  | { type: 'staff_replied'; by: string; body: string }
  | { type: 'staff_closed'; by: string }
  | { type: 'staff_routed'; by: string; request: Request }
  | { type: 'read'; reading: Reading; repliesToSender: number }
  | { type: 'reported'; number: number; report: Report }
  | { type: 'parked' }
  | { type: 'replayed' }
  | { type: 'deadline' };

export type RequestEvent =
  | { type: 'opened'; request: Request; wroteAt: number }
  | { type: 'orders_read'; orders: Order[] }
  | { type: 'answered'; answer: Answer }
  | { type: 'withdrawn' }
  | { type: 'approval_asked'; approvalId: string }
  | { type: 'decided'; approvalId: string; decision: 'approve' | 'reject'; by: string; note?: string }
  /** The intent is in the ledger under this idempotency key. */
  | { type: 'authorised'; key: string }
  | { type: 'written'; written: Written }
  | { type: 'order_changed' }
  | { type: 'refused'; reason: HandoverReason; remark?: string }
  | { type: 'deadline' };

export type FlowEvent = TicketEvent | RequestEvent | AgentEvent;

export interface ReadMessages {
  type: 'read_messages';
  conversation: Conversation;
}

export type ToolCall =
  | { type: 'find_orders'; orderIds?: string[] }
  | { type: 'authorise'; write: Write; basis: string; approvalId?: string }
  /** With `lookOnly`, finds out whether the write already happened and sends nothing. */
  | { type: 'perform'; key: string; lookOnly?: boolean };

/** I/O that a flow wants done. The answer comes back as an event. */
export type Call = ReadMessages | ToolCall | AgentCall;

/** What the dispatcher posts. It adds the ticket's id and platform. */
export type Notification =
  | { type: 'ticket.replied'; data: { replyId: string; body: string } }
  | { type: 'ticket.escalated'; data: Handover }
  | {
      type: 'approval.requested';
      data: { approvalId: string; expiresAt: string } & Write & Pick<Proposal, 'reasons' | 'value'>;
    };

export interface RequestCommand {
  type: 'tell_request';
  number: number;
  route: Route;
  event: RequestEvent | AgentEvent;
}

export type Command =
  | { type: 'tell_ticket'; event: TicketEvent }
  | RequestCommand
  /** With `afterCommit`, the call is made in a turn of its own once this step is durable. */
  | { type: 'call'; call: Call; afterCommit?: boolean }
  | { type: 'remember'; job: MemoryJob }
  | { type: 'notify'; notification: Notification }
  | { type: 'close_approval'; approvalId: string; status: 'expired' | 'withdrawn' };
