import { hash } from 'node:crypto';
import type { Database } from '../platform/database';

// One that nobody has settled is a customer who still waits, so it stays.
const SET_ASIDE = {
  name: 'set_email_aside',
  text: `
    WITH dropped AS (
      DELETE FROM unreadable_emails WHERE settled AND received_at < now() - interval '30 days' AND id <> $1
    )
    INSERT INTO unreadable_emails (id, platform, reason, source) VALUES ($1, $2, $3, $4)
    ON CONFLICT DO NOTHING RETURNING id`,
};

/** Keeps an e-mail that cannot be read. Refused, it would come again and again, or bounce to its blameless sender. */
export async function setAside(
  database: Database,
  platform: string,
  source: Buffer,
  reason: string,
): Promise<{ id: string; duplicate: boolean }> {
  const id = hash('sha256', Buffer.concat([Buffer.from(`${platform}\n`), source])).slice(0, 32);
  const stored = await database.run(SET_ASIDE, [id, platform, reason, source]);
  return { id, duplicate: stored.length === 0 };
}
