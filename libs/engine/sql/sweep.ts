import type { Database } from '../../platform/database';
import type { Envelope } from '../../transport/transport';
import { LEASE_END } from './fragments';
import { IS_PAUSED } from './pause';

export const SWEEP_SIZE = 500;

// An old message is sent again less often, so that a service that is down does not come back to a pile of repeats.
const SWEEP = {
  name: 'sweep',
  text: `
    WITH ticket_deadlines AS (
      UPDATE tickets SET wake_at = NULL WHERE id = ANY (ARRAY(
        SELECT id FROM tickets WHERE wake_at <= now() AND NOT (status = 'processing' AND ${IS_PAUSED})
        LIMIT ${SWEEP_SIZE} FOR UPDATE SKIP LOCKED))
      RETURNING id AS ticket_id, 0 AS number, 'router' AS topic, run
    ), request_deadlines AS (
      UPDATE requests SET wake_at = NULL WHERE (ticket_id, number) IN (
        SELECT ticket_id, number FROM requests WHERE wake_at <= now() LIMIT ${SWEEP_SIZE} FOR UPDATE SKIP LOCKED)
      RETURNING ticket_id, number, route AS topic, run
    ), deadlines AS (
      INSERT INTO outbox (ticket_id, topic, body, due_at)
      SELECT ticket_id, topic,
        json_build_object('run', number, 'turn', run->'turn', 'event', json_build_object('type', 'deadline')), ${LEASE_END}
      FROM (TABLE ticket_deadlines UNION ALL TABLE request_deadlines) due
      RETURNING ticket_id, topic
    ), again AS (
      UPDATE outbox SET due_at = ${LEASE_END} + least((now() - created_at) / 4, interval '10 minutes')
      WHERE (ticket_id, id) IN (
        SELECT ticket_id, id FROM outbox WHERE due_at <= now() ORDER BY due_at LIMIT ${SWEEP_SIZE} FOR UPDATE SKIP LOCKED)
      RETURNING ticket_id, topic
    )
    SELECT ticket_id AS "ticketId", topic, false AS repeat FROM deadlines
    UNION ALL SELECT ticket_id, topic, true FROM again`,
};

// A message counts however far off it is, because the end of a pause makes it due and wakes no relay.
const IS_QUIET = {
  name: 'is_quiet',
  text: `
    SELECT WHERE NOT EXISTS (SELECT FROM outbox WHERE due_at IS NOT NULL)
      AND NOT EXISTS (SELECT FROM tickets WHERE wake_at <= ${LEASE_END})
      AND NOT EXISTS (SELECT FROM requests WHERE wake_at <= ${LEASE_END})`,
};

const RESUME = {
  name: 'resume',
  text: `
    UPDATE outbox SET due_at = now() WHERE (ticket_id, id) IN (
      SELECT ticket_id, id FROM outbox WHERE due_at > now() AND attempts = 0 FOR UPDATE SKIP LOCKED)`,
};

/** Turns passed deadlines into messages, and leases the messages that are due. */
export function sweep(database: Database): Promise<(Envelope & { repeat: boolean })[]> {
  return database.run(SWEEP);
}

/** No message waits, and no deadline passes within the length of a lease. */
export async function isQuiet(database: Database): Promise<boolean> {
  return (await database.run(IS_QUIET)).length > 0;
}

/** Ends the leases that a dead process left. A repeat is harmless, so those of live processes may end too. */
export async function resume(database: Database): Promise<void> {
  await database.run(RESUME);
}
