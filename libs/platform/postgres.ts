import type { Socket } from 'node:net';
import { Client, type ClientBase, type ClientConfig, type PoolConfig } from 'pg';
import { causeOf } from './backoff';
import { Unusable } from './unusable';

const CONNECT_PATIENCE_MS = 10_000;
const SILENCE_MS = 5000;

const MENDS: Record<string, string> = {
  '28P01': 'Correct the user and password in DATABASE_URL.',
  '28000': "Correct the user or the sslmode in DATABASE_URL, or allow them in the server's pg_hba.conf.",
  '3D000': 'Create that database, or correct its name in DATABASE_URL.',
  '42501': 'Grant the user CREATE on its schema, and the use of its tables.',
  '25006': 'Point DATABASE_URL at the primary.',
};

const WHO = 'SELECT pid, backend_start::text AS started FROM pg_stat_activity WHERE pid = pg_backend_pid()';

const SESSION = 'FROM pg_stat_activity WHERE pid = $1 AND backend_start = $2';
const AT_WORK = `SELECT ${SESSION} AND state = 'active' AND wait_event_type IS DISTINCT FROM 'Client'`;
const END_SESSION = `SELECT pg_terminate_backend(pid) ${SESSION}`;

/** How everything connects: the services, the commands and the doctor. */
function connectionTo(url: string): ClientConfig {
  // pg would take these two for verify-full, and refuse a provider's URL that psql accepts.
  const asPsql = /[?&]sslmode=(require|verify-ca)(&|$)/.test(url) ? '&uselibpqcompat=true' : '';
  return { connectionString: url + asPsql, connectionTimeoutMillis: CONNECT_PATIENCE_MS, keepAlive: true };
}

export function explainDatabase(error: unknown): Unusable {
  const says = causeOf(error);
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  const unusable = (mend: string, passing = false): Unusable =>
    new Unusable(says, { setting: 'DATABASE_URL', mend, passing });
  if (MENDS[code]) return unusable(MENDS[code]);
  if (syscall === 'open') return unusable('Correct sslrootcert, sslcert or sslkey in DATABASE_URL.');
  if (/password must be/.test(says)) return unusable(MENDS['28P01']!);
  if (/does not support SSL/.test(says)) return unusable('Turn TLS on in PostgreSQL, or set sslmode=disable.');
  if (/certificate|sslrootcert/i.test(says))
    return unusable("Set sslrootcert to the file of the server's CA, and use a host that its certificate names.");
  const isAway = syscall || /^(E[A-Z]+$|08|53300|57P0)/.test(code) || /Connection terminated|timeout/.test(says);
  if (isAway) return unusable('Start PostgreSQL, or correct the host and port in DATABASE_URL.', true);
  return unusable("Run `triage doctor`, and read the server's log.");
}

/** Runs this on a connection of its own, which waits only so long for any answer. */
export async function onOwnConnection<Result>(url: string, use: (client: Client) => Promise<Result>): Promise<Result> {
  const client = new Client({ ...connectionTo(url), query_timeout: CONNECT_PATIENCE_MS });
  // A lost connection also fails the query that is under way, which is where it is reported.
  client.on('error', () => undefined);
  try {
    await client.connect();
    return await use(client);
  } finally {
    void client.end();
  }
}

/**
 * A network can drop a connection without a word, and its query would then wait for ever. A fixed time limit would
 * also cut off migrations and backups, so after a silence the server is asked whether it is still at work.
 */
async function cutWhenLost(client: Client & { readyForQuery?: boolean }, url: string): Promise<void> {
  const socket = client.connection.stream as Socket;
  let session: unknown[] = [null, null];
  socket.setTimeout(SILENCE_MS).on('timeout', async () => {
    if (client.readyForQuery && !socket.writableEnded) return;
    const heard = socket.bytesRead;
    const isAlive = await onOwnConnection(url, async (other) => {
      if ((await other.query(AT_WORK, session)).rowCount || socket.bytesRead > heard) return true;
      // The server may not have noticed, and would keep the session's locks.
      await other.query(END_SESSION, session);
      return false;
    }).catch(() => socket.bytesRead > heard);
    if (isAlive) socket.setTimeout(SILENCE_MS);
    else socket.destroy(new Error('PostgreSQL fell silent'));
  });
  session = (await client.query({ text: WHO, rowMode: 'array' })).rows[0]!;
}

/** A pool that replaces the connections it loses. Each new one runs `setUp` first. */
export function poolOf(url: string, setUp?: string): PoolConfig {
  async function onConnect(client: ClientBase): Promise<void> {
    // A crash can be reported between a pool's listener and a borrower's, and with none it would end the process.
    client.on('error', () => undefined);
    await cutWhenLost(client as Client, url);
    if (setUp) await client.query(setUp);
  }
  return { ...connectionTo(url), max: 5, onConnect };
}
