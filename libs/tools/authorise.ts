import { hash } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import type { Approval, Proposal } from '../domain/approval';
import { basisOf } from '../domain/basis';
import type { HandoverReason } from '../domain/handover';
import type { Intent, LedgerEntry } from '../domain/ledger';
import { READING, TICKET_RUN, type ToolCall } from '../domain/messages';
import type { Order } from '../domain/order';
import type { Route } from '../domain/request';
import type { TicketStanding } from '../domain/ticket';
import type { Write } from '../domain/write';
import type { TicketFile } from '../engine/ticket-file';
import type { CallAnswer, Caller } from '../engine/worker';
import { modeOf, type Mode } from '../policy/modes';
import { approvalDeadline } from '../policy/policy';
import { dailyCap, judgeWrite, PAYOUT_TOOLS, type WorkerAbility } from '../policy/write-abilities';
import { contractOf } from './contracts';
import type { OrderReader } from './order-reader';
import { describeShadowed } from './wording';
import { factsOf } from './write-facts';

/** The router has yet to read something that may take this write back. */
export function hasUnreadMail({ runs, messages }: TicketFile): boolean {
  const fromOutside = messages.some(
    ({ topic, body }) => topic === 'router' && !('event' in body && body.event.type === 'reported'),
  );
  return fromOutside || runs.get(TICKET_RUN)?.state === READING;
}

/** An approval covers only the arguments, the order and the reasons that the supervisor saw. */
function covers({ status, request, proposal }: Approval, now: Proposal, run: number): boolean {
  return (
    status === 'approved' &&
    request === run &&
    proposal.basis === now.basis &&
    JSON.stringify(proposal.write) === JSON.stringify(now.write) &&
    // The cap is on what is paid with no supervisor.
    now.reasons.every((reason) => reason === 'daily_payout_cap' || proposal.reasons.includes(reason))
  );
}

/** A supervisor may have approved this very refund for less. Any other difference is left for `covers` to refuse. */
function asLowered(write: Write, approval?: Approval): Write {
  const approved = approval?.proposal.write;
  if (write.tool !== 'refund' || approved?.tool !== 'refund') return write;
  const lowered = { ...write, input: { ...write.input, amount: Math.min(write.input.amount, approved.input.amount) } };
  return JSON.stringify(lowered) === JSON.stringify(approved) ? lowered : write;
}

function askApproval(proposal: Proposal, { desk, run, now, policy, notify }: Caller): CallAnswer {
  const expiresAt = new Date(now + approvalDeadline(policy)).toISOString();
  const approval: Approval = { id: uuid(), request: run, status: 'pending', proposal, expiresAt };
  desk.file.approvals.push(approval);
  desk.changes.approvals.add(approval);
  const { write, reasons, value } = proposal;
  notify({ type: 'approval.requested', data: { approvalId: approval.id, ...write, reasons, value, expiresAt } });
  return { type: 'approval_asked', approvalId: approval.id };
}

/** A request that began in shadow, or that one in shadow passed on, stays there. */
export function modeFor(worker: Route, { desk, run, policy, ticket }: Caller): Mode {
  const standing = desk.file.runs.get(TICKET_RUN)?.data as TicketStanding | undefined;
  return standing?.requests[run - 1]?.shadow ? 'shadow' : modeOf(policy, worker, ticket.platform);
}

function rehearse(proposal: Proposal, order: Order, caller: Caller): CallAnswer {
  const { write, value, reasons } = proposal;
  caller.record(write.tool, 'shadow', { input: write.input, value, reasons });
  return { type: 'refused', reason: 'shadow', remark: describeShadowed(proposal, order) };
}

function recordIntent(intent: Intent, { desk: { file, changes }, ticket }: Caller): CallAnswer {
  const position = ++file.lastPosition;
  const operation = JSON.stringify([ticket.id, intent.request, position, intent.write]);
  const key = `${intent.write.tool}-${hash('sha256', operation).slice(0, 40)}`;
  const entry: LedgerEntry = { key, ticketId: ticket.id, position, status: 'pending', attempts: 0, intent };
  file.ledger.push(entry);
  changes.ledger.add(entry);
  return { type: 'authorised', key };
}

/** Validates a write, checks it against the order and the policy, and records its intent or asks a supervisor. */
export async function authorise(
  { write: asked, basis, approvalId }: Extract<ToolCall, { type: 'authorise' }>,
  caller: Caller,
  reader: OrderReader,
  worker: Route,
  ability: WorkerAbility,
): Promise<CallAnswer> {
  const { desk, run, policy } = caller;
  const { file, changes } = desk;
  const decided = file.approvals.find(({ id, status }) => id === approvalId && status === 'approved');
  const write = asLowered(asked, decided);
  const { tool, input } = write;
  const contract = contractOf(tool);
  const refuse = (reason: HandoverReason, outcome: string = reason): CallAnswer => {
    caller.record(tool, outcome, { input });
    return reason === 'order_changed' ? { type: 'order_changed' } : { type: 'refused', reason };
  };

  if (!contract.schemas.input.safeParse(input).success) return refuse('not_permitted', 'invalid');
  const mode = modeFor(worker, caller);
  if (mode === 'off') return refuse('switched_off');
  if (hasUnreadMail(file)) return 'later';
  if (file.runs.get(TICKET_RUN)?.status === 'escalated') return refuse('not_permitted', 'taken_over');
  const onOrder = file.ledger.filter(({ intent }) => intent.write.input.orderId === input.orderId);
  if (onOrder.some(({ status }) => status === 'unknown')) return refuse('unknown_result');
  if (onOrder.some(({ status }) => status === 'pending')) return 'later';

  const order = await reader.one(desk, input.orderId);
  if (!order || basisOf(order, write) !== basis) return refuse('order_changed');
  if (order.unsupported?.includes(tool)) return refuse('store_cannot');
  if (!contract.possible(input, order)) return refuse('order_disagrees');
  const facts = factsOf(write, order, await reader.all(desk), caller);
  const judged = judgeWrite(ability, contract.permission, facts);
  if (judged.verdict === 'deny') return refuse('not_permitted', 'denied');

  const value = { amount: facts.value, currency: order.currency };
  const proposal = { write, basis, value, reasons: judged.verdict === 'allow' ? [] : judged.reasons };
  if (mode === 'shadow') return rehearse(proposal, order, caller);
  const approval = decided && covers(decided, proposal, run) ? decided : undefined;
  if (!approval && judged.verdict === 'needs_approval') {
    caller.record(tool, 'needs_approval', { input, reasons: judged.reasons });
    return askApproval(proposal, caller);
  }
  if (file.writesPaused) return 'paused';
  if (approval) {
    approval.status = 'used';
    changes.approvals.add(approval);
  } else if (PAYOUT_TOOLS.includes(tool)) {
    file.payouts[order.currency] = facts.paidToday;
    changes.payouts.push({ cap: dailyCap(policy, order.currency), ...value });
  }

  caller.record(tool, approval ? 'approved' : 'allowed', { input });
  const known = [...order.returns, ...order.refunds, ...order.reshipments].map(({ id }) => id);
  return recordIntent(
    { write, request: run, basis, value, known, approvalId: approval?.id, at: desk.ordersSince },
    caller,
  );
}
