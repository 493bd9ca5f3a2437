import { NIL } from 'uuid';
import type { Database } from '../platform/database';
import { HAS_UNSETTLED_WRITE, strip } from './strip';

const LOOKED_AT = 2000;
const BATCH = 50;
const CUTOFF = `now() - $1 * interval '1 day'`;

const CLAIM = 'SELECT after FROM retention_cursor WHERE due_at <= now() FOR UPDATE SKIP LOCKED';

// It walks the primary key once a day, because an index on `updated_at` would slow every turn.
const PAGE_END = `
  SELECT id FROM (SELECT id FROM tickets WHERE id > $1 ORDER BY id LIMIT ${LOOKED_AT}) page ORDER BY id DESC LIMIT 1`;

const EXPIRED = `
  SELECT id, sender FROM tickets t
  WHERE id > $2 AND id <= $3 AND updated_at < ${CUTOFF} AND (erased_at IS NULL OR erased_at < updated_at)
    AND status IN ('resolved', 'ignored', 'escalated') AND NOT ${HAS_UNSETTLED_WRITE}
    AND NOT EXISTS (SELECT FROM outbox WHERE ticket_id = t.id)
  ORDER BY id LIMIT ${BATCH} FOR UPDATE SKIP LOCKED`;

// An e-mail is filed before its ticket is opened, which may be refused.
const END_PASS = `
  WITH unreadable AS (
    DELETE FROM unreadable_emails WHERE received_at < ${CUTOFF}
  ), refused AS (
    DELETE FROM emails e WHERE received_at < ${CUTOFF} AND id = ticket
      AND NOT EXISTS (SELECT FROM tickets WHERE external_id = e.ticket AND platform = e.platform)
  )
  UPDATE retention_cursor SET after = NULL, due_at = now() + interval '1 day'`;

/** Strips the next few tickets that have been finished for this many days. False if none is due, or another replica has them. */
export function stripExpired(database: Database, days: number): Promise<boolean> {
  return database.orm.transaction(async (manager) => {
    const [cursor] = await manager.query<{ after: string | null }[]>(CLAIM);
    if (!cursor) return false;
    const after = cursor.after ?? NIL;
    const [end] = await manager.query<{ id: string }[]>(PAGE_END, [after]);
    if (!end) {
      await manager.query(END_PASS, [days]);
      return false;
    }
    const find = (): Promise<{ id: string; sender: string }[]> => manager.query(EXPIRED, [days, after, end.id]);
    // The second look sees a message that was accepted just before the first took its locks.
    const expired = (await find()).length > 0 ? await find() : [];
    await manager.query('UPDATE retention_cursor SET after = $1', [(expired[BATCH - 1] ?? end).id]);
    const [ids, senders] = [expired.map(({ id }) => id), expired.map(({ sender }) => sender)];
    if (ids.length > 0) await strip(manager, ids, senders, 'retention');
    return true;
  });
}
