import type { RequestResult } from '../../libs/domain/agent';
import { HANDOVER_REASONS, type Handover, type HandoverReason } from '../../libs/domain/handover';
import type { Report } from '../../libs/domain/messages';
import type { Note } from '../../libs/domain/note';
import type { Conversation, Mail } from '../../libs/domain/reading';
import type { Details, Question, Route } from '../../libs/domain/request';
import type { Ticket, TicketStanding } from '../../libs/domain/ticket';

/** What the ticket knows of one of its requests. */
export interface TrackedRequest {
  number: number;
  route: Route;
  status: Exclude<Report['status'], 'delegated'> | 'working' | 'withdrawn';
  /** When the customer first asked for it. What it passes on keeps that time. */
  wroteAt: number;
  orderId?: string;
  details?: Details;
  question?: Question;
  /** The question has gone out in a reply. Until then, nothing that the customer writes answers it. */
  asked?: boolean;
  reason?: HandoverReason;
  remark?: string;
  /** The agent's request that delegated this one. */
  parent?: number;
  /** It writes nothing and says nothing to the customer; a person gets what it would have done. */
  shadow?: boolean;
  /** On the agent's request, until what it delegated has reported. */
  awaitsFlows?: boolean;
  /** What the next reply says about it. */
  notes: Note[];
  /** The kinds of note that it ended with, for the summary. */
  outcome?: Note['kind'][];
}

export interface TicketData extends TicketStanding {
  unread: Mail[];
  /** When the first came of the messages that are read together. */
  wroteAt: number;
  excerpt?: string;
  requests: TrackedRequest[];
  /** The customer wrote, or a request moved, since our last reply. */
  replyOwed?: boolean;
}

export const isWaiting = ({ status }: Pick<TrackedRequest, 'status'>): boolean =>
  status === 'waiting_customer' || status === 'waiting_approval';

export const isOpen = (request: Pick<TrackedRequest, 'status'>): boolean =>
  request.status === 'working' || isWaiting(request);

/** The request after its flow's report. Nothing if the report is no news. */
export function afterReport(request: TrackedRequest, report: Report): TrackedRequest | undefined {
  const { number, route, wroteAt, parent, shadow } = request;
  const status = report.status === 'delegated' ? (report.final ? 'rerouted' : 'working') : report.status;
  const ended = !isOpen({ status });
  // Only a write's outcome is news about a request that was taken back.
  if (!isOpen(request) && (!ended || status === 'rerouted')) return undefined;
  return {
    number,
    route,
    wroteAt,
    parent,
    shadow,
    status,
    orderId: report.orderId,
    notes: report.notes,
    awaitsFlows: status === 'working' || undefined,
    details: 'details' in report ? report.details : undefined,
    question: 'question' in report ? report.question : undefined,
    reason: 'reason' in report ? report.reason : undefined,
    remark: 'remark' in report ? report.remark : undefined,
    outcome: ended ? report.notes.map(({ kind }) => kind) : undefined,
  };
}

export function resultOf({ route, status, orderId, details, notes, reason }: TrackedRequest): RequestResult {
  return { route, status, orderId: orderId ?? details?.orderId, notes, reason };
}

export function conversationOf(data: TicketData): Conversation {
  return {
    mails: data.unread,
    followUp: data.requests.length > 0,
    language: data.language,
    open: data.requests
      .filter(isOpen)
      .flatMap(({ number, route, details = {}, question, asked }) =>
        route === 'agent' ? [] : [{ number, route, details, question: asked ? question : undefined }],
      ),
    earlierOrderIds: [...new Set(data.requests.flatMap(({ orderId }) => orderId ?? []))],
  };
}

const words = (name: string): string => name.replaceAll('_', ' ');

function describe({ route, orderId, status, reason, remark, outcome = [] }: TrackedRequest): string {
  const told = outcome.filter((kind) => kind !== 'handed_over').map(words);
  const parts = [
    `- ${route}${orderId ? `, order ${orderId}` : ''}:`,
    reason ? HANDOVER_REASONS[reason] : `${words(status)}.`,
    told.length > 0 && `Result: ${told.join(', ')}.`,
    remark,
  ];
  return parts.filter(Boolean).join(' ');
}

/** What a person needs to pick the ticket up: why, who, what was asked, and what has been done. */
export function handoverOf(data: TicketData, ticket: Ticket, reason?: HandoverReason): Handover {
  const reasons = [...new Set([reason, ...data.requests.map((request) => request.reason)])].filter((name) => !!name);
  const { email, verified } = ticket.customer;
  const summary = [
    reason && HANDOVER_REASONS[reason],
    `From ${email} (${verified ? 'verified' : 'not verified'})${data.excerpt ? `: "${data.excerpt}"` : '.'}`,
    ...data.requests.filter(({ status }) => status !== 'rerouted').map(describe),
  ];
  return { reasons: reasons as HandoverReason[], summary: summary.filter(Boolean).join('\n') };
}
