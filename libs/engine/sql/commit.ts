import { TICKET_RUN } from '../../domain/messages';
import { blamesRow, json, type Database } from '../../platform/database';
import { JsonArray } from '../../platform/json-array';
import type { Controls, StoredRun } from '../ticket-file';
import type { Desk } from '../worker';
import { CONTROLS, LEASE_END, TODAY } from './fragments';

// A turn whose ticket has moved on is left out of every part, and the others still commit.
const WON = 'c.ticket_id = ANY (ARRAY(SELECT id FROM won))';

/** The document whose place this column of the record `c` holds. */
const document = (column: string): string => `($8::json[])[c.${column}]`;

const COMMIT = {
  name: 'commit_turns',
  text: `
    WITH won AS (
      UPDATE tickets t SET version = t.version + 1, updated_at = now(), reply_count = t.reply_count + c.replies,
        run = coalesce(${document('run')}, t.run), status = coalesce(c.status, t.status), attempts = coalesce(c.attempts, t.attempts),
        wake_at = CASE WHEN c.run IS NULL THEN t.wake_at ELSE to_timestamp(c.deadline / 1000) END
      FROM json_to_recordset($1) c (id uuid, version integer, replies integer, run integer, status text,
        attempts integer, deadline float8, controls jsonb, log integer)
      WHERE t.id = c.id AND t.version = c.version AND (c.controls IS NULL OR c.controls = ${CONTROLS}::jsonb)
      RETURNING t.id, t.version, c.log
    ), logged AS (
      INSERT INTO log SELECT id, version, ${document('log')} FROM won c WHERE log IS NOT NULL
    ), stepped AS (
      INSERT INTO requests
      SELECT ticket_id, number, route, status, attempts, ${document('run')}, to_timestamp(deadline / 1000)
      FROM json_to_recordset($2) c (ticket_id uuid, number integer, route text, status text, attempts integer,
        run integer, deadline float8)
      WHERE ${WON}
      ON CONFLICT (ticket_id, number) DO UPDATE
      SET status = excluded.status, attempts = excluded.attempts, run = excluded.run, wake_at = excluded.wake_at
    ), consumed AS (
      DELETE FROM outbox o USING json_to_recordset($3) c (ticket_id uuid, id bigint)
      WHERE o.ticket_id = c.ticket_id AND o.id = c.id AND ${WON}
    ), sent AS (
      INSERT INTO outbox (ticket_id, topic, body, attempts, error, due_at)
      SELECT ticket_id, topic, ${document('body')}, attempts, error,
        CASE WHEN parked THEN NULL ELSE coalesce(now() + delay_ms * interval '1 millisecond', ${LEASE_END}) END
      FROM json_to_recordset($4) c (ticket_id uuid, topic text, body integer, attempts integer, error text,
        delay_ms float8, parked boolean)
      WHERE ${WON}
      RETURNING id
    ), ledger AS (
      INSERT INTO tool_calls
      SELECT key, ticket_id, sender, position, status, attempts, ${document('intent')}, ${document('result')}
      FROM json_to_recordset($5) c (key text, ticket_id uuid, sender text, position integer, status text,
        attempts integer, intent integer, result integer)
      WHERE ${WON}
      ON CONFLICT (key) DO UPDATE SET status = excluded.status, attempts = excluded.attempts, result = excluded.result
    ), asked AS (
      INSERT INTO approvals (id, ticket_id, request, status, proposal, expires_at)
      SELECT * FROM json_to_recordset($6) c (id uuid, ticket_id uuid, request integer, status text, proposal json,
        "expiresAt" timestamptz)
      WHERE ${WON}
      ON CONFLICT (id) DO UPDATE SET status = excluded.status
    ), paid AS (
      INSERT INTO payouts
      SELECT ${TODAY}, currency, sum(amount), min(cap)
      FROM json_to_recordset($7) c (ticket_id uuid, currency text, amount bigint, cap bigint)
      WHERE ${WON} GROUP BY currency ORDER BY currency
      ON CONFLICT (day, currency) DO UPDATE SET total = payouts.total + excluded.total, cap = excluded.cap
    )
    SELECT to_json(ARRAY(SELECT id FROM won)) AS won, to_json(ARRAY(SELECT id::text FROM sent ORDER BY sent.id)) AS sent,
      to_json(now()) AS at, ${CONTROLS} AS controls`,
};

/** What the next turn needs beyond what the last one holds, so that it can begin without a load. */
export interface Receipt {
  /** The outbox's id for each of the turn's outgoing messages. */
  sentIds: string[];
  at: string;
  controls: Controls;
  /** The statement may have waited on a lock, and then `controls` is old. */
  wasSlow: boolean;
}

type Row = Pick<Receipt, 'at' | 'controls'> & { won: string[]; sent: string[] };

const SLOW_MS = 250;
const DEADLOCK = '40P01';

/** Another ticket wrote for this customer first, or took what was left of today's cap. */
export const lostRace = (error: unknown): boolean =>
  blamesRow(error) &&
  (error.constraint === 'one_writer_per_customer' ||
    error.constraint === 'within_daily_cap' ||
    error.code === DEADLOCK);

function columnsOf({ attempts, ...run }: StoredRun, documents: JsonArray): object {
  return { route: run.flow, status: run.status, deadline: run.deadline, attempts, run: documents.add(run) };
}

function parametersOf(turns: Desk[]): unknown[] {
  const tickets: object[] = [];
  const requests: object[] = [];
  const consumed: object[] = [];
  const sent: object[] = [];
  const ledger: object[] = [];
  const approvals: object[] = [];
  const payouts: object[] = [];
  const documents = new JsonArray();

  for (const { file, changes } of turns) {
    const { ticket, version, keptUnder: controls } = file;
    const ticket_id = ticket.id;
    const own = changes.runs.has(TICKET_RUN) && columnsOf(file.runs.get(TICKET_RUN)!, documents);
    const log = changes.log.length > 0 ? documents.add(changes.log) : null;
    tickets.push({ id: ticket_id, version, replies: changes.replies, controls, log, ...own });
    for (const number of changes.runs) {
      if (number !== TICKET_RUN) requests.push({ ticket_id, number, ...columnsOf(file.runs.get(number)!, documents) });
    }
    for (const id of changes.consumed) consumed.push({ ticket_id, id });
    for (const { topic, body, attempts, error, delayMs: delay_ms } of changes.outgoing) {
      const parked = delay_ms === null || undefined;
      sent.push({ ticket_id, topic, body: documents.add(body), attempts, error, delay_ms, parked });
    }
    for (const { key, position, status, attempts, intent, result } of changes.ledger) {
      const places = { intent: documents.add(intent), result: result && documents.add(result) };
      ledger.push({ key, ticket_id, sender: ticket.customer.email, position, status, attempts, ...places });
    }
    for (const approval of changes.approvals) approvals.push({ ticket_id, ...approval });
    for (const payout of changes.payouts) payouts.push({ ticket_id, ...payout });
  }

  return [...[tickets, requests, consumed, sent, ledger, approvals, payouts].map(json), documents.toBuffer()];
}

/** Commits many turns in one statement. For each: no receipt if its ticket changed since it was loaded. */
export async function commitTurns(database: Database, turns: Desk[]): Promise<(Receipt | undefined)[]> {
  // In key order, so that two processes lock rows in the same order.
  const sorted = turns.toSorted((a, b) => (a.file.ticket.id < b.file.ticket.id ? -1 : 1));
  const began = performance.now();
  const row = (await database.run<Row>(COMMIT, parametersOf(sorted)))[0]!;
  const wasSlow = performance.now() - began > SLOW_MS;
  const won = new Set(row.won);
  const receipts = new Map<Desk, Receipt>();
  // The outbox numbers its rows in the order in which they were given.
  for (const turn of sorted) {
    if (!won.has(turn.file.ticket.id)) continue;
    receipts.set(turn, {
      sentIds: row.sent.splice(0, turn.changes.outgoing.length),
      at: row.at,
      controls: row.controls,
      wasSlow,
    });
  }
  return turns.map((turn) => receipts.get(turn));
}
