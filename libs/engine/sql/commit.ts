import { TICKET_RUN } from '../../domain/messages';
import { blamesRow, json, type Database } from '../../platform/database';
import type { Controls, StoredRun } from '../ticket-file';
import type { Desk } from '../worker';
import { CONTROLS, LEASE_END, TODAY } from './fragments';

// A turn whose ticket has moved on is left out of every part, and the others still commit.
const WON = 'c.ticket_id = ANY (ARRAY(SELECT id FROM won))';

const COMMIT = {
  name: 'commit_turns',
  text: `
    WITH won AS (
      UPDATE tickets t SET version = t.version + 1, updated_at = now(), reply_count = t.reply_count + c.replies,
        run = coalesce(c.run, t.run), status = coalesce(c.status, t.status), attempts = coalesce(c.attempts, t.attempts),
        wake_at = CASE WHEN c.run IS NULL THEN t.wake_at ELSE to_timestamp(c.deadline / 1000) END
      FROM ROWS FROM (
        json_to_recordset($1) AS (id uuid, version integer, replies integer, run json, status text, attempts integer,
          deadline float8, controls jsonb),
        unnest(string_to_array($8, E'\\n'))) c (id, version, replies, run, status, attempts, deadline, controls, log)
      WHERE t.id = c.id AND t.version = c.version AND (c.controls IS NULL OR c.controls = ${CONTROLS}::jsonb)
      RETURNING t.id, t.version, c.log
    ), logged AS (
      INSERT INTO log SELECT id, version, log::json FROM won WHERE log <> '[]'
    ), stepped AS (
      INSERT INTO requests
      SELECT ticket_id, number, route, status, attempts, run, to_timestamp(deadline / 1000)
      FROM json_to_recordset($2) c (ticket_id uuid, number integer, route text, status text, attempts integer, run json,
        deadline float8)
      WHERE ${WON}
      ON CONFLICT (ticket_id, number) DO UPDATE
      SET status = excluded.status, attempts = excluded.attempts, run = excluded.run, wake_at = excluded.wake_at
    ), consumed AS (
      DELETE FROM outbox o USING json_to_recordset($3) c (ticket_id uuid, id bigint)
      WHERE o.ticket_id = c.ticket_id AND o.id = c.id AND ${WON}
    ), sent AS (
      INSERT INTO outbox (ticket_id, topic, body, attempts, error, due_at)
      SELECT ticket_id, topic, body, attempts, error,
        CASE WHEN parked THEN NULL ELSE coalesce(now() + delay_ms * interval '1 millisecond', ${LEASE_END}) END
      FROM json_to_recordset($4) c (ticket_id uuid, topic text, body json, attempts integer, error text, delay_ms float8,
        parked boolean)
      WHERE ${WON}
      RETURNING id
    ), ledger AS (
      INSERT INTO tool_calls
      SELECT * FROM json_to_recordset($5) c (key text, ticket_id uuid, sender text, position integer, status text,
        attempts integer, intent json, result json)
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

function columnsOf({ flow, state, status, data, turn, deadline, attempts }: StoredRun): object {
  return { route: flow, status, deadline, attempts, run: { flow, state, status, data, turn, deadline } };
}

/** Commits many turns in one statement. For each: no receipt if its ticket changed since it was loaded. */
export async function commitTurns(database: Database, turns: Desk[]): Promise<(Receipt | undefined)[]> {
  const tickets: object[] = [];
  const requests: object[] = [];
  const consumed: object[] = [];
  const sent: object[] = [];
  const ledger: object[] = [];
  const approvals: object[] = [];
  const payouts: object[] = [];

  // In key order, so that two processes lock rows in the same order.
  const sorted = turns.toSorted((a, b) => (a.file.ticket.id < b.file.ticket.id ? -1 : 1));
  for (const { file, changes } of sorted) {
    const { id: ticket_id, customer } = file.ticket;
    const own = changes.runs.has(TICKET_RUN) && columnsOf(file.runs.get(TICKET_RUN)!);
    tickets.push({ id: ticket_id, version: file.version, replies: changes.replies, controls: file.keptUnder, ...own });
    for (const number of changes.runs) {
      if (number !== TICKET_RUN) requests.push({ ticket_id, number, ...columnsOf(file.runs.get(number)!) });
    }
    for (const id of changes.consumed) consumed.push({ ticket_id, id });
    for (const { topic, body, attempts, error, delayMs } of changes.outgoing)
      sent.push({ ticket_id, topic, body, attempts, error, delay_ms: delayMs, parked: delayMs === null || undefined });
    for (const entry of changes.ledger) ledger.push({ ticket_id, sender: customer.email, ...entry });
    for (const approval of changes.approvals) approvals.push({ ticket_id, ...approval });
    for (const payout of changes.payouts) payouts.push({ ticket_id, ...payout });
  }

  const tables = [tickets, requests, consumed, sent, ledger, approvals, payouts];
  // Logs are most of the bytes. As lines of text they are parsed once, where a field of a record is parsed three times.
  const logs = sorted.map(({ changes }) => json(changes.log)).join('\n');
  const began = performance.now();
  const row = (await database.run<Row>(COMMIT, [...tables.map(json), logs]))[0]!;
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
