import { execFile } from 'node:child_process';
import { availableParallelism, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';

const REPORT_USE = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))';

export function refuse(message) {
  console.error(message);
  process.exit(2);
}

export async function emptyDatabase(url) {
  const client = new pg.Client(url);
  await client.connect();
  if ((await client.query(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).rowCount > 0)
    refuse('DATABASE_URL must name an empty database, because the benchmark fills it.');
  return client;
}

/** Runs the command in a process of its own, which sees only these settings. */
export async function triage(env, ...words) {
  const args = ['--import', REPORT_USE, 'bin/triage.js', ...words];
  const lines = (await promisify(execFile)(process.execPath, args, { env })).stdout.trim().split('\n');
  return { said: lines[0], use: JSON.parse(lines.at(-1)) };
}

export async function until(look) {
  while (!(await look())) await sleep(10);
}

export const machine = () => `${availableParallelism()} cores under a load of ${loadavg()[1].toFixed(1)}`;
