import type { Customer } from '../../domain/ticket';
import type { Database } from '../../platform/database';
import type { Run } from '../../flow/flow';
import type { Controls, StoredRun, TicketFile } from '../ticket-file';
import { CONTROLS, IS_JOB, TODAY, unseen } from './fragments';

/** A ticket with more unread mail than this is loaded only when asked for as large, a few at a time. */
const LARGE_BYTES = 64 * 1024;

const LOAD = {
  name: 'load_tickets',
  text: `
    SELECT t.id, t.platform, t.external_id, t.customer, t.version, t.run, t.attempts,
      greatest(t.format, m.format) AS format, m.has_jobs, m.withheld,
      CASE WHEN NOT m.withheld THEN m.messages END AS messages,
      CASE WHEN t.run IS NOT NULL THEN
        (SELECT json_agg(r) FROM (SELECT number, attempts, run FROM requests WHERE ticket_id = t.id) r)
      END AS requests,
      CASE WHEN t.run IS NOT NULL THEN
        (SELECT json_agg(a) FROM (
          SELECT id, request, status, proposal, expires_at AS "expiresAt" FROM approvals WHERE ticket_id = t.id) a)
      END AS approvals,
      ${CONTROLS} AS controls, l.ledger, coalesce(l.last_position, 0) AS last_position,
      (SELECT json_object_agg(currency, total) FROM payouts WHERE day = ${TODAY}) AS payouts,
      -- An unanswered ticket counts as one reply, or a flood that arrives at once would pass the cap.
      (SELECT coalesce(sum(greatest(reply_count, 1)), 0)::integer
        FROM (SELECT reply_count, status, updated_at FROM tickets
              WHERE sender = t.sender AND id < t.id ORDER BY id DESC LIMIT ${unseen('$2', 'integer')}) earlier
        WHERE updated_at > now() - interval '1 hour' AND status <> 'ignored') AS replies_to_sender
    FROM tickets t,
      LATERAL (
        SELECT max(format) AS format, json_agg(o) FILTER (WHERE NOT ${IS_JOB}) AS messages, bool_or(${IS_JOB}) AS has_jobs,
          sum(octet_length(body::text)) FILTER (WHERE NOT ${IS_JOB}) > ${LARGE_BYTES} AND t.id <> ALL (${unseen('$3', 'uuid[]')}) AS withheld
        FROM (
          SELECT id::text, topic, body, attempts, format FROM outbox
          WHERE ticket_id = t.id AND due_at IS NOT NULL ORDER BY outbox.id) o) m,
      LATERAL (
        SELECT max(position) AS last_position,
          -- The store may never show a write that a person settled as done, so the ledger must.
          json_agg(c) FILTER (WHERE status IN ('pending', 'unknown') OR (status = 'done' AND result IS NULL)
            OR created_at > now() - interval '1 day') AS ledger
        FROM (SELECT key, ticket_id AS "ticketId", position, status, attempts, intent, result, created_at
              FROM tool_calls WHERE sender = t.sender) c) l
    WHERE t.id = ANY (${unseen('$1', 'uuid[]')})`,
};

type Nullable<Keys extends keyof TicketFile> = { [Key in Keys]: TicketFile[Key] | null };

interface Row extends Nullable<'messages' | 'approvals' | 'ledger' | 'payouts'> {
  id: string;
  platform: string;
  external_id: string;
  customer: Customer;
  version: number;
  format: number;
  attempts: number;
  run: Run | null;
  requests: { number: number; attempts: number; run: Run }[] | null;
  last_position: number;
  replies_to_sender: number;
  withheld: boolean | null;
  has_jobs: boolean | null;
  controls: Controls;
}

export interface Wanted {
  ticketId: string;
  large: boolean;
}

export interface LoadedFile extends TicketFile, Controls {
  writesPaused: boolean;
  withheld: boolean | null;
  /** Earlier jobs are unfinished, and newer ones must not overtake them. */
  hasJobs: boolean | null;
}

export type Loaded = LoadedFile | undefined;

function fileOf(row: Row): Loaded {
  const runs = new Map<number, StoredRun>();
  if (row.run) runs.set(0, { ...row.run, attempts: row.attempts });
  for (const { number, attempts, run } of row.requests ?? []) runs.set(number, { ...run, attempts });
  return {
    ticket: { id: row.id, platform: row.platform, externalId: row.external_id, customer: row.customer },
    version: row.version,
    format: row.format,
    runs,
    messages: row.messages ?? [],
    approvals: row.approvals ?? [],
    ledger: row.ledger ?? [],
    lastPosition: row.last_position,
    payouts: row.payouts ?? {},
    repliesToSender: row.replies_to_sender,
    writesPaused: row.controls.writesPaused,
    policyVersion: row.controls.policyVersion,
    withheld: row.withheld,
    hasJobs: row.has_jobs,
  };
}

export async function loadFiles(database: Database, wanted: Wanted[], replyCap: number): Promise<Loaded[]> {
  const ids = wanted.map(({ ticketId }) => ticketId);
  const largeIds = wanted.filter(({ large }) => large).map(({ ticketId }) => ticketId);
  const rows = new Map((await database.run<Row>(LOAD, [ids, replyCap, largeIds])).map((row) => [row.id, row]));
  return ids.map((id) => (rows.has(id) ? fileOf(rows.get(id)!) : undefined));
}
