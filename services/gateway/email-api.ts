import { z } from 'zod';
import type { OperationSpec } from '../../libs/platform/http/operation';
import { platformQuery } from './schemas';

export const RFC_822 = 'message/rfc822';

export const emailReceipt = z.object({
  id: z.string(),
  ticketId: z.string().optional().describe('Absent if the e-mail was set aside.'),
  duplicate: z.boolean(),
  unreadable: z.string().optional().describe('Why it was set aside.'),
});

export const unreadableList = z.object({
  items: z.array(z.object({ id: z.string(), platform: z.string(), reason: z.string(), receivedAt: z.iso.datetime() })),
});

export const unreadableSource = z.object({ source: z.base64() });

export const EMAIL_API = {
  pushEmail: {
    method: 'POST',
    path: '/v1/emails',
    summary: 'Push an e-mail as it was received. It opens a ticket or joins one; the same e-mail again does nothing.',
    needs: ['write', 'Ticket'],
    query: platformQuery,
    rawBody: RFC_822,
    status: 202,
    answer: emailReceipt,
    problems: { 413: 'The e-mail is over 25 MiB.', 415: `The body is not ${RFC_822}.` },
  },
  listUnreadableEmails: {
    method: 'GET',
    path: '/v1/emails/unreadable',
    summary: 'The latest 500 e-mails that could not be read and were set aside.',
    needs: ['read', 'ParkedMessage'],
    status: 200,
    answer: unreadableList,
  },
  readUnreadableEmail: {
    method: 'GET',
    path: '/v1/emails/unreadable/:id',
    summary: 'An e-mail that was set aside, as it was received. It is kept for at least 30 days.',
    needs: ['read', 'ParkedMessage'],
    status: 200,
    answer: unreadableSource,
    problems: { 404: 'No such e-mail was set aside.' },
  },
} satisfies Record<string, OperationSpec>;
