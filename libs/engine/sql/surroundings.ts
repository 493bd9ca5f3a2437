import type { Controls, TicketFile } from '../ticket-file';
import { CONTROLS, TODAY, unseen } from './fragments';

/** The part of a ticket's file that is not the ticket's own. */
export interface Surroundings extends Pick<TicketFile, 'ledger' | 'lastPosition' | 'payouts' | 'repliesToSender'> {
  controls: Controls;
}

/** The `Surroundings` of the ticket `t`, as JSON. Replies to its sender are counted as far as the parameter `replyCap`. */
export const surroundings = (replyCap: string): string => `(
  SELECT json_build_object(
    'controls', ${CONTROLS},
    'lastPosition', coalesce(max(position), 0),
    -- The store may never show a write that a person settled as done, so the ledger must.
    'ledger', coalesce(json_agg(c) FILTER (WHERE status IN ('pending', 'unknown') OR (status = 'done' AND result IS NULL)
      OR created_at > now() - interval '1 day'), '[]'),
    'payouts', (SELECT coalesce(json_object_agg(currency, total), '{}') FROM payouts WHERE day = ${TODAY}),
    -- An unanswered ticket counts as one reply, or a flood that arrives at once would pass the cap.
    'repliesToSender', (
      SELECT coalesce(sum(greatest(reply_count, 1)), 0)
      FROM (SELECT reply_count, status, updated_at FROM tickets
            WHERE sender = t.sender AND id < t.id ORDER BY id DESC LIMIT ${unseen(replyCap, 'integer')}) earlier
      WHERE updated_at > now() - interval '1 hour' AND status <> 'ignored'))
  FROM (SELECT key, ticket_id AS "ticketId", position, status, attempts, intent, result, created_at
        FROM tool_calls WHERE sender = t.sender) c)`;
