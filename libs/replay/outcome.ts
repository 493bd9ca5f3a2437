import type { ApprovalReason, Proposal } from '../domain/approval';
import type { HandoverReason } from '../domain/handover';
import { TICKET_RUN } from '../domain/messages';
import type { Money } from '../domain/money';
import type { Note } from '../domain/note';
import type { Question, Route } from '../domain/request';
import type { TicketStanding, TicketStatus } from '../domain/ticket';
import type { TicketFile } from '../engine/ticket-file';
import { actionOf, type Action } from '../tools/wording';

/** `routed`: a flow would take it, but there were no orders to go on with. */
export type ReplayStatus = Exclude<TicketStatus, 'processing'> | 'routed';

export type Reason = HandoverReason | ApprovalReason | Question | Note['kind'];

/** What the ticket's flow keeps of a request. */
type Tracked = TicketStanding['requests'][number] & { question?: Question; outcome?: Note['kind'][] };

/** What would have become of a ticket's opening message. */
export interface Outcome {
  status: ReplayStatus;
  routes: Route[];
  /** What the customer would be told or asked, and why a supervisor or a person would be needed. */
  reasons: Reason[];
  /** What would be done with no supervisor. */
  actions: Action[];
  /** What a supervisor would be asked to allow. */
  approvals: Action[];
  /**
   * What this adds to the money that awaits approval. Nothing if an earlier ticket asked for the same items, and
   * less than nothing if it pays for those itself.
   */
  held: Money[];
  reply?: string;
  /** An order that it was judged on has moved on since the ticket's date. */
  orderChangedSince: boolean;
}

export type Spending = Pick<Proposal, 'write' | 'value'>;

export const doneIn = ({ ledger }: TicketFile): Spending[] =>
  ledger.filter(({ status }) => status === 'done').map(({ intent }) => intent);

export const proposedIn = ({ approvals }: TicketFile): Proposal[] =>
  approvals.filter(({ status }) => status === 'pending').map(({ proposal }) => proposal);

/** Reads a played ticket's file, as the Ticket API would. */
export function outcomeOf(file: TicketFile, held: Money[], hasMovedOn: (orderId: string) => boolean): Outcome {
  const { status, data } = file.runs.get(TICKET_RUN)!;
  const { requests, replies, handover } = data as TicketStanding;
  const proposals = proposedIn(file);
  const reasons = [
    ...requests.flatMap(
      (request: Tracked) => (request.status === 'resolved' ? request.outcome : request.question) ?? [],
    ),
    ...proposals.flatMap((proposal) => proposal.reasons),
    ...(handover?.reasons ?? []),
  ];
  return {
    status: status === 'processing' ? 'routed' : status,
    routes: requests
      .filter((request) => request.route !== 'agent' || request.status !== 'rerouted')
      .map(({ route }) => route),
    reasons: [...new Set(reasons)],
    actions: doneIn(file).map(actionOf),
    approvals: proposals.map(actionOf),
    held,
    reply: replies[0]?.body,
    orderChangedSince: requests.some(({ orderId }) => orderId !== undefined && hasMovedOn(orderId)),
  };
}

const decisionOf = ({ status, routes, reasons, actions, approvals }: Outcome): string =>
  JSON.stringify([status, routes, reasons, actions, approvals]);

export const differ = (one: Outcome, other: Outcome): boolean => decisionOf(one) !== decisionOf(other);
