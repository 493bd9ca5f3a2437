import type { RequestEvent } from '../domain/messages';
import type { Note } from '../domain/note';
import { approvalDeadline } from '../policy/policy';
import type { Context, State, Step, Transition, Transitions } from './flow';
import { receiptNote } from './notes';
import { authorise, call, escalate, report, resolve, type RequestData, type Told } from './request-steps';

// The way from a decided write to the store, which the flows and the agent share. Each adds how it hears the customer.

/** An approval that was not used must not outlive the step that gives up on it. */
export function closingApproval<Data>(
  { approvalId }: RequestData,
  step: Step<Data>,
  status: 'expired' | 'withdrawn' = 'withdrawn',
): Step<Data> {
  if (!approvalId) return step;
  return { ...step, commands: [{ type: 'close_approval', approvalId, status }, ...(step.commands ?? [])] };
}

/** `before` is told ahead of the news that a supervisor must decide. */
export function awaitApproval<Data extends RequestData>(
  data: Data,
  approvalId: string,
  context: Context,
  before: Note[] = [],
): Step<Data> {
  const { route, details, action } = data;
  const notes: Note[] = [...before, { kind: 'awaiting_approval', route, orderId: action!.write.input.orderId }];
  const waiting: Told = { status: 'waiting_approval', details, notes };
  return closingApproval(data, report('awaiting_approval', { ...data, approvalId }, waiting, context));
}

export const onRefusal = <Data extends RequestData>(): Transitions<Data, RequestEvent> => ({
  refused: {
    to: ['handed_over'],
    step: (data, { reason, remark }, context) => closingApproval(data, escalate(data, reason, context, [], remark)),
  },
});

export const onWithdrawal = <Data extends RequestData>(): Transitions<Data, RequestEvent> => ({
  withdrawn: { to: ['withdrawn'], step: (data) => closingApproval(data, { to: 'withdrawn', data }) },
});

export const authorisingState = <Data extends RequestData>(): State<Data, RequestEvent> => ({
  status: 'processing',
  on: {
    authorised: {
      to: ['writing'],
      step: (data, { key }) => ({
        to: 'writing',
        data: { ...data, ledgerKey: key },
        commands: [call({ type: 'perform', key })],
      }),
    },
    approval_asked: {
      to: ['awaiting_approval'],
      step: (data, { approvalId }, context) => awaitApproval(data, approvalId, context),
    },
    ...onRefusal<Data>(),
    ...onWithdrawal<Data>(),
  },
});

export const awaitingApproval = <Data extends RequestData>(authorisingStates: string[]): State<Data, RequestEvent> => ({
  status: 'waiting_approval',
  deadline: approvalDeadline,
  on: {
    ...onWithdrawal<Data>(),
    decided: {
      to: [...authorisingStates, 'handed_over', 'awaiting_approval'],
      step(data, { approvalId, decision }, context) {
        if (approvalId !== data.approvalId) return { to: 'awaiting_approval', data };
        return decision === 'approve' ? authorise(data, data.action!) : escalate(data, 'rejected', context);
      },
    },
    deadline: {
      to: ['handed_over'],
      step: (data, _, context) => closingApproval(data, escalate(data, 'approval_expired', context), 'expired'),
    },
  },
});

/** The write may already have reached the store, so this state ends only with its outcome. */
export const writingState = <Data extends RequestData>(): State<Data, RequestEvent> => ({
  status: 'processing',
  on: {
    written: {
      to: ['resolved', 'handed_over'],
      step(data, { written }, context) {
        const action = data.action!;
        const notes = [receiptNote(written, action, context.ticket.customer.verified), ...action.notes];
        if (data.overtaken) return escalate(data, 'changed_too_late', context, notes);
        const lacksLabel = written.tool === 'open_return' && !written.result.labelUrl;
        return lacksLabel ? escalate(data, 'label_needed', context, notes) : resolve(data, notes, context);
      },
    },
    ...onRefusal<Data>(),
    withdrawn: {
      to: ['writing'],
      step: (data) => ({
        to: 'writing',
        data,
        commands: [call({ type: 'perform', key: data.ledgerKey!, lookOnly: true })],
      }),
    },
  },
});

/** For words that come once the write is in the ledger. */
export const overtaking = <Data extends RequestData>(): Transition<Data, unknown> => ({
  to: ['writing'],
  step: (data) => ({ to: 'writing', data: { ...data, overtaken: true } }),
});
