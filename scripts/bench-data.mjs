// Times backup, restore, erase and retention on a large database. It fills the one at DATABASE_URL, which must be empty.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import 'reflect-metadata';
import { stripExpired } from '../dist/libs/data-care/retention.js';
import { Database } from '../dist/libs/platform/database.js';
import { createLogger } from '../dist/libs/platform/logger.js';
import { readSettings } from '../dist/libs/platform/settings.js';
import { startServices } from '../dist/services/services.js';
import { emptyDatabase, machine, refuse, triage } from './bench-console/shared.mjs';

const MODELS = 100;
const RETENTION_BATCHES = 40;
const { DATABASE_URL } = process.env;
const tickets = Number(process.argv[2] ?? 100_000);
if (!DATABASE_URL || !Number.isInteger(tickets / MODELS))
  refuse('Usage: npm run stack -- --no-kafka node scripts/bench-data.mjs [TICKETS, in hundreds]');
const client = await emptyDatabase(DATABASE_URL);

async function timed(env, ...words) {
  const started = performance.now();
  const { said, use } = await triage(env, ...words);
  const seconds = (performance.now() - started) / 1000;
  const cpu = (use.userCPUTime + use.systemCPUTime) / 1e6;
  return `${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${Math.round(use.maxRSS / 1024)} MB. ${said}`;
}

const settings = readSettings({ DATABASE_URL, PORT: '0', LOG_LEVEL: 'warn' });
const { app, url, newKeys } = await startServices(settings);
await triage({}, 'demo', `--count=${MODELS}`, `--url=${url}`, `--key=${newKeys.INGEST_KEY}`);
await app.close();

// Each copy of the demo's day has its own ids and customers, and the whole of its log, requests and ledger.
const idOf = (column) => `overlay(${column}::text PLACING lpad(to_hex(n), 6, '0') FROM 31)::uuid`;
const copies = `generate_series(1, ${tickets / MODELS - 1}) n`;
await client.query(`
  INSERT INTO tickets (id, platform, external_id, sender, customer, fingerprint, status, version, run, updated_at)
  SELECT ${idOf('id')}, platform, n || external_id, n || sender, customer, fingerprint, status, version, run,
    now() - interval '1 year' FROM ${copies}, tickets;
  INSERT INTO log SELECT ${idOf('ticket_id')}, version, entries FROM ${copies}, log;
  INSERT INTO requests SELECT ${idOf('ticket_id')}, number, route, status, attempts, run FROM ${copies}, requests;
  INSERT INTO tool_calls SELECT n || key, ${idOf('ticket_id')}, n || sender, position, status, attempts, intent, result
  FROM ${copies}, tool_calls;
  INSERT INTO approvals SELECT ${idOf('id')}, ${idOf('ticket_id')}, request, status, proposal, created_at, expires_at
  FROM ${copies}, approvals;
  ANALYZE`);
await client.query('CREATE DATABASE restored');
const [{ size, sender }] = (
  await client.query(`
    SELECT pg_size_pretty(pg_database_size(current_database())) AS size,
      (SELECT min(sender) FROM tool_calls WHERE sender LIKE '1%') AS sender`)
).rows;

const folder = mkdtempSync(join(tmpdir(), 'triage-bench-'));
const [file, embedded] = [join(folder, 'backup'), { DATA_DIR: join(folder, 'data') }];
const restored = { DATABASE_URL: Object.assign(new URL(DATABASE_URL), { pathname: 'restored' }).href };
try {
  console.log('Backup, PostgreSQL:', await timed({ DATABASE_URL }, 'backup', file));
  console.log(`The database takes ${size}, and the file ${Math.round(statSync(file).size / 2 ** 20)} MB`);
  console.log('Restore, PostgreSQL:', await timed(restored, 'restore', file));
  console.log('Erase, PostgreSQL:', await timed(restored, 'erase', sender));

  const database = await Database.open(settings, createLogger('warn'));
  const started = performance.now();
  for (let batch = 0; batch < RETENTION_BATCHES; batch++) await stripExpired(database, 30);
  const batchMs = Math.round((performance.now() - started) / RETENTION_BATCHES);
  const { rowCount } = await client.query('SELECT FROM tickets WHERE erased_at IS NOT NULL');
  console.log(`Retention, PostgreSQL: ${batchMs} ms a batch, ${rowCount} tickets in ${RETENTION_BATCHES} batches`);
  await database.close();

  console.log('Restore, embedded:', await timed(embedded, 'restore', file));
  console.log('Backup, embedded:', await timed(embedded, 'backup', `${file}2`));
  console.log('Erase, embedded:', await timed(embedded, 'erase', sender));
  console.log(`On ${machine()}`);
} finally {
  rmSync(folder, { recursive: true });
  await client.query('DROP DATABASE restored WITH (FORCE)');
  await client.end();
}
