import type { BackgroundTopic } from '../../domain/messages';
import type { Ticket } from '../../domain/ticket';
import type { Database } from '../../platform/database';
import { unseen } from './fragments';

/** An outbox row on a topic that runs no flow. */
export interface Job<Body> {
  id: string;
  ticket: Ticket;
  body: Body;
  attempts: number;
  createdAt: string;
}

const LOAD = {
  name: 'load_jobs',
  text: `
    SELECT json_build_object('id', o.id::text, 'body', o.body, 'attempts', o.attempts, 'createdAt', o.created_at, 'ticket',
      json_build_object('id', t.id, 'platform', t.platform, 'externalId', t.external_id, 'customer', t.customer)) AS job
    FROM outbox o JOIN tickets t ON t.id = o.ticket_id
    WHERE o.ticket_id = ANY (${unseen('$1', 'uuid[]')}) AND o.topic = $2 AND o.due_at IS NOT NULL
    ORDER BY o.id`,
};

// This commit need not wait for the disk: if a crash loses it, the job runs again, which jobs must bear anyway.
const FINISH = {
  name: 'finish_jobs',
  text: `
    WITH done AS (
      DELETE FROM outbox o USING unnest(${unseen('$1', 'uuid[]')}, ${unseen('$2', 'bigint[]')}) j (ticket_id, id)
      WHERE o.ticket_id = j.ticket_id AND o.id = j.id
    )
    SELECT set_config('synchronous_commit', 'off', true)`,
};

/** Each ticket's jobs on this topic, oldest first. */
export async function loadJobs<Body>(
  database: Database,
  topic: BackgroundTopic,
  ticketIds: string[],
): Promise<Job<Body>[][]> {
  const byTicket = new Map(ticketIds.map((id) => [id, [] as Job<Body>[]]));
  for (const { job } of await database.run<{ job: Job<Body> }>(LOAD, [ticketIds, topic]))
    byTicket.get(job.ticket.id)?.push(job);
  return ticketIds.map((id) => byTicket.get(id)!);
}

export async function finishJobs(database: Database, jobs: Job<unknown>[]): Promise<void[]> {
  await database.run(FINISH, [jobs.map(({ ticket }) => ticket.id), jobs.map(({ id }) => id)]);
  return [];
}
