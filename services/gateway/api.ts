import { decision } from '../../libs/console-api/approvals';
import { issuedKey, keyList } from '../../libs/console-api/keys';
import type { OperationSpec } from '../../libs/platform/http/operation';
import { DATA_CARE_API } from './data-care-api';
import { EMAIL_API } from './email-api';
import { LEARNING_API } from './learning-api';
import { MEMORY_API } from './memory-api';
import { POLICY_API } from './policy-api';
import * as schemas from './schemas';

const NO_TICKET = { 404: 'There is no such ticket for this key.' };
const query = schemas.platformQuery;

export const API = {
  pushTicket: {
    method: 'POST',
    path: '/v1/tickets',
    summary: 'Push a ticket. Answers once it is durable; the same ticket again does nothing.',
    needs: ['write', 'Ticket'],
    query,
    body: schemas.newTicket,
    status: 202,
    answer: schemas.receipt,
    problems: { 409: 'This id was pushed before with other content.' },
  },
  addMessage: {
    method: 'POST',
    path: '/v1/tickets/:id/messages',
    summary: "Add a customer's or a staff member's message. A staff message takes the ticket over.",
    needs: ['write', 'Ticket'],
    query,
    body: schemas.newMessage,
    status: 202,
    answer: schemas.receipt,
    problems: {
      ...NO_TICKET,
      409: 'This message id was sent before with other content.',
      422: 'The ticket has all the messages from its customer that it may.',
    },
  },
  readTicket: {
    method: 'GET',
    path: '/v1/tickets/:id',
    summary: "A ticket's status, routes and replies.",
    needs: ['read', 'Ticket'],
    query,
    status: 200,
    answer: schemas.ticketView,
    problems: NO_TICKET,
  },
  readLog: {
    method: 'GET',
    path: '/v1/tickets/:id/log',
    summary: "A ticket's log: every message, step, tool call and event, in order.",
    needs: ['read', 'Ticket'],
    query,
    status: 200,
    answer: schemas.logView,
    problems: NO_TICKET,
  },
  listApprovals: {
    method: 'GET',
    path: '/v1/approvals',
    summary: 'Approvals, oldest first.',
    needs: ['read', 'Approval'],
    query: schemas.approvalsQuery,
    status: 200,
    answer: schemas.approvalsPage,
  },
  decideApproval: {
    method: 'POST',
    path: '/v1/approvals/:id/decision',
    summary: 'Approve, approve a refund for less, or reject. The first decision wins.',
    needs: ['decide', 'Approval'],
    body: decision,
    status: 200,
    answer: schemas.approvalView,
    problems: {
      403: "The caller may not decide, or the amount is over the person's limit.",
      404: 'There is no such approval.',
      409: 'It was already decided, has expired or was withdrawn.',
    },
  },
  listParked: {
    method: 'GET',
    path: '/v1/parked',
    summary: 'Messages that kept failing and were set aside, oldest first.',
    needs: ['read', 'ParkedMessage'],
    query: schemas.parkedQuery,
    status: 200,
    answer: schemas.parkedPage,
  },
  replayTicket: {
    method: 'POST',
    path: '/v1/tickets/:id/replay',
    summary: "Try a ticket's parked messages again.",
    needs: ['manage', 'ParkedMessage'],
    query,
    status: 202,
    answer: schemas.replayed,
    problems: { ...NO_TICKET, 409: 'The ticket has no parked message.' },
  },
  listKeys: {
    method: 'GET',
    path: '/v1/keys',
    summary: 'Who holds a key.',
    needs: ['read', 'Key'],
    status: 200,
    answer: keyList,
  },
  createKey: {
    method: 'POST',
    path: '/v1/keys',
    summary: 'Make a key for a platform, a supervisor or an administrator.',
    needs: ['manage', 'Key'],
    body: schemas.newKey,
    status: 201,
    answer: issuedKey,
  },
  revokeKey: {
    method: 'DELETE',
    path: '/v1/keys/:id',
    summary: 'Revoke a key. Other replicas stop taking it within five seconds.',
    needs: ['manage', 'Key'],
    status: 204,
    problems: { 404: 'There is no such key.' },
  },
  ...DATA_CARE_API,
  ...EMAIL_API,
  ...LEARNING_API,
  ...MEMORY_API,
  ...POLICY_API,
} satisfies Record<string, OperationSpec>;
