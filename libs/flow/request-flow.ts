import type { RequestEvent } from '../domain/messages';
import type { Question } from '../domain/request';
import type { Procedure } from './decision';
import { extended, type Flow, type State, type Transition, type Transitions } from './flow';
import { asking, authorising, checkOrder, decide, escalate, takeAnswer, type RequestData } from './request-steps';
import { checked } from './table';
import {
  authorisingState,
  awaitingApproval,
  closingApproval,
  onRefusal,
  onWithdrawal,
  overtaking,
  writingState,
} from './write-states';

export type RequestFlow = Flow<RequestData, RequestEvent>;
type RequestState = State<RequestData, RequestEvent>;

const MOST_RESTARTS = 3;

/** Until a write is in the ledger, the customer can change the request and the ticket can take it back. */
function interruptions(question?: Question): Transitions<RequestData, RequestEvent> {
  return {
    answered: {
      to: ['checking_order', 'resolved'],
      step: (data, { answer }, context) => closingApproval(data, takeAnswer(data, answer, context, question)),
    },
    ...onWithdrawal(),
  };
}

const orderChanged: Transition<RequestData, unknown> = {
  to: ['checking_order', 'handed_over'],
  // Starting afresh would outrun a supervisor's decision, or a message that may have taken the request back.
  step: (data, _, context) =>
    data.approvalId || data.overtaken || data.restarts >= MOST_RESTARTS
      ? closingApproval(data, escalate(data, 'order_changed', context))
      : checkOrder({ ...data, restarts: data.restarts + 1, amended: false }),
};

/**
 * The state table of one kind of request. The states that wait for the customer have no deadline of
 * their own, because one reply asks for all of a ticket's requests and the ticket keeps the time.
 */
export function requestFlow(procedure: Procedure): RequestFlow {
  const { route, asks, writes, reroutes } = procedure;
  const questions: Question[] = ['which_order', 'order_not_found', ...asks];
  if (writes.length > 0) questions.push('confirm');
  const authorisingStates = writes.map(authorising);
  const endings = ['resolved', 'handed_over', ...(reroutes ? ['rerouted'] : [])];

  const states: Record<string, RequestState> = {
    new: {
      status: 'processing',
      on: {
        opened: {
          to: ['checking_order'],
          step: (data, { request: { details, plain }, wroteAt }) => checkOrder({ ...data, details, plain, wroteAt }),
        },
      },
    },
    checking_order: {
      status: 'processing',
      on: {
        orders_read: {
          to: [...questions.map(asking), ...authorisingStates, ...endings],
          step: (data, { orders }, context) => decide(procedure, data, orders, context),
        },
        ...onRefusal(),
        ...interruptions(),
      },
    },
  };
  for (const question of questions)
    states[asking(question)] = { status: 'waiting_customer', on: interruptions(question) };
  for (const name of authorisingStates)
    states[name] = extended(authorisingState(), { order_changed: orderChanged, ...interruptions() });
  if (writes.length > 0) {
    states.awaiting_approval = extended(awaitingApproval(authorisingStates), interruptions());
    states.writing = extended(writingState(), { order_changed: orderChanged, answered: overtaking() });
  }
  for (const name of [...endings, 'withdrawn']) {
    states[name] = { status: name === 'handed_over' || name === 'withdrawn' ? 'escalated' : 'resolved', on: {} };
  }

  // Copying an object with a field that it lacks is twenty times slower, so the usual fields are there from the start.
  const unset = { orderId: undefined, action: undefined, approvalId: undefined, ledgerKey: undefined };
  const initial: RequestData = { route, details: {}, plain: false, wroteAt: 0, asked: [], restarts: 0, ...unset };
  return checked({ name: route, initial, states });
}
