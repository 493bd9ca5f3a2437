import type { EntityManager } from 'typeorm';
import type { Address } from '../domain/order';
import { byHand } from '../engine/ticket-file';
import { json } from '../platform/database';

const ERASED = '[erased]';
const NO_ADDRESS: Address = { name: '', line1: ERASED, city: '', postalCode: '', country: 'ZZ' };

/** Each ticket gets its own, so that nothing links one to another. No mail can reach the domain. */
const alias = (ticketId: string): string => `${ticketId} || '@erased.invalid'`;

const withoutAddress = (column: string): string =>
  `jsonb_set(${column}::jsonb, '{write,input,address}', '${json(NO_ADDRESS)}', false)::json`;

/** Of `tickets t`: the store may have done something that is not on record yet. */
export const HAS_UNSETTLED_WRITE = `EXISTS (
  SELECT FROM tool_calls WHERE sender = t.sender AND ticket_id = t.id AND status IN ('pending', 'unknown'))`;

const IS_SETTLED = `status IN ('resolved', 'ignored')`;
const STATUS = `CASE WHEN ${IS_SETTLED} THEN status ELSE 'escalated' END`;

// In `closed` and `staffed`, whatever the customer writes next goes to a person and starts no flow.
const RUN = `
  jsonb_build_object('flow', 'router', 'state', CASE WHEN ${IS_SETTLED} THEN 'closed' ELSE 'staffed' END,
    'status', ${STATUS}, 'turn', coalesce((run->>'turn')::integer, 0) + 1,
    'data', jsonb_strip_nulls(jsonb_build_object('unread', '[]'::jsonb, 'wroteAt', 0, 'excerpt', '${ERASED}',
      'handover', (run#>'{data,handover}')::jsonb || '{"summary":"${ERASED}"}',
      'replies', ARRAY(
        SELECT only_fields(reply::jsonb, 'id', 'createdAt') || '{"body":"${ERASED}"}'
        FROM json_array_elements(run#>'{data,replies}') reply),
      'requests', ARRAY(
        SELECT only_fields(request::jsonb, 'number', 'route', 'orderId', 'reason', 'shadow') || jsonb_build_object(
          'notes', '[]'::jsonb,
          'status', CASE WHEN request->>'status' ~ '^(working|waiting)' THEN 'withdrawn' ELSE request->>'status' END)
        FROM json_array_elements(run#>'{data,requests}') request))))`;

const OF_TICKETS = 'ticket_id = ANY ($1::uuid[])';

// The new log row makes search and the overview look at the ticket again.
const MARK = `
  WITH marked AS (
    UPDATE tickets SET erased_at = now(), version = version + 1, wake_at = NULL, status = ${STATUS}, run = ${RUN}::json,
      sender = ${alias('id')}, customer = json_build_object('email', ${alias('id')}, 'verified', false)
    WHERE id = ANY ($1::uuid[]) RETURNING id, version
  )
  INSERT INTO log SELECT id, version, $2 FROM marked`;

const STRIP_LEDGER = `
  UPDATE tool_calls c SET sender = ${alias('t.id')}, intent = ${withoutAddress('intent')},
    result = CASE WHEN result IS NOT NULL THEN only_fields(result::jsonb, 'id', 'status', 'amount')::json END
  FROM tickets t WHERE t.id = ANY ($1::uuid[]) AND c.sender = t.sender AND c.ticket_id = t.id`;

// Ids and fingerprints stay in `tickets`, `inbox` and `emails`, so that a redelivery is still known for one.
const STRIP_OTHERS = [
  `UPDATE log SET entries = stripped(entries) WHERE ${OF_TICKETS}`,
  `DELETE FROM outbox WHERE ${OF_TICKETS}`,
  `DELETE FROM requests WHERE ${OF_TICKETS} AND status NOT IN ('resolved', 'escalated')`,
  `UPDATE requests SET wake_at = NULL, run = (only_fields(run::jsonb, 'flow', 'state', 'status', 'turn') || '{"data":{}}')::json
   WHERE ${OF_TICKETS}`,
  `UPDATE approvals SET note = NULL, proposal = ${withoutAddress('proposal')},
     status = CASE WHEN status IN ('pending', 'approved') THEN 'withdrawn' ELSE status END
   WHERE ${OF_TICKETS}`,
  // A call that is no longer `reserved` cannot store a late answer.
  `UPDATE model_calls SET answer = NULL, error = NULL, status = CASE status WHEN 'reserved' THEN 'rejected' ELSE status END
   WHERE ${OF_TICKETS}`,
  `DELETE FROM routing_labels WHERE ${OF_TICKETS}`,
  `UPDATE staff_actions SET detail = NULL WHERE ${OF_TICKETS}`,
  `UPDATE ticket_summaries SET sender = ${alias('id')}, terms = ARRAY(SELECT term FROM unnest(terms) term WHERE term LIKE '%:%')
   WHERE id = ANY ($1::uuid[])`,
  `UPDATE emails e SET sender = t.sender, message_id = NULL, subject = '' FROM tickets t
   WHERE t.id = ANY ($1::uuid[]) AND e.ticket = t.external_id AND e.platform = t.platform`,
];

const forgetIn = (table: string): string =>
  `DELETE FROM ${table} WHERE email = ANY (ARRAY(
     SELECT address FROM unnest($1::text[]) address WHERE NOT EXISTS (SELECT FROM tickets WHERE sender = address)))`;

// A customer's writes take turns by their place in the ledger, which has just changed. So a turn that read it is rerun.
const VOID_TURNS = `
  UPDATE tickets t SET version = version + 1
  WHERE sender = ANY ($1::text[]) AND EXISTS (SELECT FROM outbox WHERE ticket_id = t.id)`;

/**
 * Takes everything personal out of these tickets, which the transaction holds and which have no unsettled write.
 * What is remembered of a sender goes with their last ticket.
 */
export async function strip(manager: EntityManager, ticketIds: string[], senders: string[], by: string): Promise<void> {
  const entry = byHand('erase', 'done', { by });
  await manager.query(STRIP_LEDGER, [ticketIds]);
  await manager.query(MARK, [ticketIds, json([entry])]);
  for (const statement of STRIP_OTHERS) await manager.query(statement, [ticketIds]);
  for (const statement of [forgetIn('customer_memory'), forgetIn('sandbox_writes'), VOID_TURNS])
    await manager.query(statement, [senders]);
}
