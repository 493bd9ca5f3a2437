import type { Approval } from '../../domain/approval';
import { TICKET_RUN } from '../../domain/messages';
import type { Customer, Ticket } from '../../domain/ticket';
import type { Database } from '../../platform/database';
import type { Run } from '../../flow/flow';
import { FORMAT, type Stored, type TicketFile } from '../ticket-file';
import { IS_JOB, unseen } from './fragments';
import { surroundings, type Surroundings } from './surroundings';

/** A ticket with more unread mail than this is loaded only when asked for as large, a few at a time. */
export const LARGE_BYTES = 64 * 1024;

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
      ${surroundings('$2')} AS surroundings
    FROM tickets t,
      LATERAL (
        SELECT max(format) AS format, json_agg(o) FILTER (WHERE NOT ${IS_JOB}) AS messages, bool_or(${IS_JOB}) AS has_jobs,
          sum(octet_length(body::text)) FILTER (WHERE NOT ${IS_JOB}) > ${LARGE_BYTES}
            AND t.id <> ALL (${unseen('$3', 'uuid[]')}) AS withheld
        FROM (
          SELECT id::text, topic, body, attempts, format FROM outbox
          WHERE ticket_id = t.id AND due_at IS NOT NULL ORDER BY outbox.id) o) m
    WHERE t.id = ANY (${unseen('$1', 'uuid[]')})`,
};

interface Row {
  id: string;
  platform: string;
  external_id: string;
  customer: Customer;
  version: number;
  format: number;
  attempts: number;
  run: Run | null;
  requests: { number: number; attempts: number; run: Run }[] | null;
  messages: Stored[] | null;
  approvals: Approval[] | null;
  withheld: boolean | null;
  has_jobs: boolean | null;
  surroundings: Surroundings;
}

export interface Wanted {
  ticketId: string;
  large: boolean;
}

export interface LoadedFile extends TicketFile {
  writesPaused: boolean;
  policyVersion: number;
  /** When its surroundings were read. */
  readAt: number;
  withheld: boolean;
  /** Earlier jobs are unfinished, and newer ones must not overtake them. */
  hasJobs: boolean;
}

export type Loaded = LoadedFile | undefined;

/** The file of a ticket that no flow has seen. */
export function newFile(ticket: Ticket, messages: Stored[], around: Surroundings): LoadedFile {
  const { ledger, lastPosition, payouts, repliesToSender, controls } = around;
  return {
    ticket,
    version: 0,
    format: FORMAT,
    runs: new Map(),
    messages,
    approvals: [],
    ledger,
    lastPosition,
    payouts,
    repliesToSender,
    writesPaused: controls.writesPaused,
    policyVersion: controls.policyVersion,
    readAt: Date.now(),
    withheld: false,
    hasJobs: false,
  };
}

function fileOf(row: Row): LoadedFile {
  const { id, platform, external_id: externalId, customer, version, format, withheld, has_jobs: hasJobs } = row;
  const file = newFile({ id, platform, externalId, customer }, row.messages ?? [], row.surroundings);
  if (row.run) file.runs.set(TICKET_RUN, { attempts: row.attempts, ...row.run });
  for (const { number, attempts, run } of row.requests ?? []) file.runs.set(number, { attempts, ...run });
  return Object.assign(file, {
    version,
    format,
    approvals: row.approvals ?? [],
    withheld: !!withheld,
    hasJobs: !!hasJobs,
  });
}

export async function loadFiles(database: Database, wanted: Wanted[], replyCap: number): Promise<Loaded[]> {
  const ids = wanted.map(({ ticketId }) => ticketId);
  const largeIds = wanted.filter(({ large }) => large).map(({ ticketId }) => ticketId);
  const rows = new Map((await database.run<Row>(LOAD, [ids, replyCap, largeIds])).map((row) => [row.id, row]));
  return ids.map((id) => (rows.has(id) ? fileOf(rows.get(id)!) : undefined));
}
