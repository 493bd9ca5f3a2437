import { CAME_BACK_DAYS } from '../../../../libs/console-api/overview';
import { json, type Database } from '../../../../libs/platform/database';
import { TICKET_NAME } from '../ticket-rows';
import { summarise, type Facts, type Summary } from './summary';
import { tag } from './terms';

const BATCH = 200;
/** How many of a sender's next tickets are looked at, so that one busy sender costs no more than many. */
const NEIGHBOURS = 10;
const LARGE_LOG_BYTES = 64 * 1024;

// Every transaction below the snapshot's xmin has ended, so a slow commit is waited for and never skipped.
// A cursor ahead of the server was restored from another server's dump, and starts again.
const CHANGES = {
  name: 'changed_tickets',
  text: `
    SELECT c.next::text AS cursor, upto::text, (SELECT xid FROM log ORDER BY xid DESC LIMIT 1)::text AS head,
      ARRAY(SELECT ticket_id FROM log WHERE xid >= since AND xid < upto
            UNION SELECT ticket_id FROM model_calls WHERE xid >= since AND xid < upto) AS ids
    FROM summary_cursor c, pg_current_snapshot() snapshot,
      LATERAL (SELECT CASE WHEN c.next > pg_snapshot_xmax(snapshot) THEN '0' ELSE c.next END AS since) s,
      LATERAL (SELECT least(pg_snapshot_xmin(snapshot),
        (SELECT xid FROM log WHERE xid > since ORDER BY xid OFFSET ${BATCH} LIMIT 1)) AS upto OFFSET 0) u
    WHERE only_row`,
};

const FACTS = {
  name: 'ticket_facts',
  text: `
    SELECT ${TICKET_NAME} AS ticket, status, created_at AS "createdAt", run->'data' AS standing,
      (SELECT CASE WHEN cardinality($1::uuid[]) = 1 OR coalesce(sum(octet_length(entries::text)), 0) <= ${LARGE_LOG_BYTES}
        THEN coalesce(json_agg(entries ORDER BY version), '[]') END FROM log WHERE ticket_id = t.id) AS log,
      (SELECT sum(cost)::float8 FROM model_calls WHERE ticket_id = t.id) AS "modelCost",
      (SELECT json_object_agg(currency, amount) FROM (
        SELECT intent#>>'{value,currency}' AS currency,
          sum(coalesce(result->>'amount', intent#>>'{value,amount}')::bigint) AS amount
        FROM tool_calls WHERE sender = t.sender AND ticket_id = t.id AND status = 'done' AND intent#>>'{write,tool}' = 'refund'
        GROUP BY 1) refunds) AS paid
    FROM tickets t WHERE id = ANY ($1::uuid[])`,
};

const ADVANCE = `WITH moved AS (UPDATE summary_cursor SET next = $2 WHERE next = $1 RETURNING 1) TABLE moved`;

const AFFECTED = `
  SELECT earlier.id FROM tickets t, LATERAL (
    SELECT id FROM ticket_summaries WHERE sender = t.sender AND id < t.id ORDER BY id DESC LIMIT ${NEIGHBOURS}) earlier
  WHERE t.id = ANY ($1::uuid[])
  UNION SELECT unnest($1::uuid[])`;

const STORE = `
  INSERT INTO ticket_summaries
  SELECT * FROM json_to_recordset($1) s (id uuid, sender text, created_at timestamptz, terms text[], orders text[], figures json)
  ON CONFLICT (id) DO UPDATE
  SET sender = excluded.sender, terms = excluded.terms, orders = excluded.orders, figures = excluded.figures`;

// The later ticket need only name the order: one that asks for a person reaches no flow, and has no order of its own.
const MARK_CAME_BACK = `
  UPDATE ticket_summaries s SET came_back = NOT came_back
  WHERE id = ANY ($1::uuid[]) AND came_back <> (figures->'automatic' IS NOT NULL AND EXISTS (
    SELECT FROM unnest(s.orders) words, (
      SELECT terms, created_at FROM ticket_summaries WHERE sender = s.sender AND id > s.id ORDER BY id LIMIT ${NEIGHBOURS}) later
    WHERE later.created_at <= s.created_at + interval '${CAME_BACK_DAYS} days'
      AND later.terms @> string_to_array(words, ' ') AND '${tag('status', 'ignored')}' <> ALL (later.terms)))`;

/** Adds these summaries to their days' totals, or with -1 takes them out. */
export const TALLY = `
  INSERT INTO day_totals
  SELECT (created_at AT TIME ZONE 'UTC')::date, key, $2::integer * sum(value::bigint)
  FROM ticket_summaries, LATERAL (SELECT * FROM json_each_text(figures) UNION ALL SELECT 'cameBack', '1' WHERE came_back) f
  WHERE id = ANY ($1::uuid[]) GROUP BY 1, 2
  ON CONFLICT (day, figure) DO UPDATE SET total = day_totals.total + excluded.total`;

export interface Changes {
  cursor: string;
  upto: string;
  /** The log's newest transaction. */
  head: string | null;
  ids: string[];
}

export async function nextChanges(database: Database): Promise<Changes> {
  return (await database.run<Changes>(CHANGES))[0]!;
}

/** A large log is left out of its batch and read alone, since a batch of them would not fit in memory. */
export async function summariesOf(database: Database, ids: string[]): Promise<Summary[]> {
  const summaries: Summary[] = [];
  for (const { log, ...facts } of await database.run<Omit<Facts, 'log'> & { log: Facts['log'] | null }>(FACTS, [ids])) {
    // The copy lets go of the whole text, which a word cut from it would keep alive.
    if (!log) summaries.push(...structuredClone(await summariesOf(database, [facts.ticket.id])));
    else summaries.push(summarise({ ...facts, log }));
  }
  return summaries;
}

/** Does nothing if another replica stored this batch first. */
export function storeSummaries(
  database: Database,
  { cursor, upto, ids }: Changes,
  summaries: Summary[],
): Promise<void> {
  return database.orm.transaction(async (manager) => {
    if ((await manager.query<unknown[]>(ADVANCE, [cursor, upto])).length === 0) return;
    const affected = (await manager.query<{ id: string }[]>(AFFECTED, [ids])).map(({ id }) => id);
    await manager.query(TALLY, [affected, -1]);
    await manager.query(STORE, [json(summaries)]);
    await manager.query(MARK_CAME_BACK, [affected]);
    await manager.query(TALLY, [affected, 1]);
  });
}
