// Times every route, console page and command, on a day of tickets and then on a year of them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import 'reflect-metadata';
import { People } from '../dist/libs/people/people.js';
import { readSettings } from '../dist/libs/platform/settings.js';
import { startServices } from '../dist/services/services.js';
import { Caller, ROUTES } from './bench-console/caller.mjs';
import { callsOn, NOT_TIMED } from './bench-console/calls.mjs';
import { fill } from './bench-console/fill.mjs';
import { timePages } from './bench-console/pages.mjs';
import { emptyDatabase, machine, refuse, triage, until } from './bench-console/shared.mjs';

const ROUNDS = { routes: 9, pages: 3, commands: 3 };
const READ_GOAL_MS = 200;
const PARTS = Object.keys(ROUNDS);
const EXPORT = 'examples/tickets.csv';

const { DATABASE_URL } = process.env;
const [size = 1_000_000, ...asked] = process.argv.slice(2);
const [tickets, parts] = [Number(size), asked.length > 0 ? asked : PARTS];
if (!DATABASE_URL || !Number.isInteger(tickets) || tickets < 1000 || parts.some((part) => !PARTS.includes(part)))
  refuse(`Usage: npm run stack -- --no-kafka node scripts/bench-console.mjs [TICKETS, from 1000 [${PARTS.join(' ')}]]`);

const client = await emptyDatabase(DATABASE_URL);
const settings = { DATABASE_URL, PORT: '0', LOG_LEVEL: 'error' };
const { app, url, newKeys } = await startServices(readSettings(settings));
const gateway = [`--url=${url}`, `--key=${newKeys.INGEST_KEY}`];
const caller = new Caller(url, newKeys.ADMIN_KEY);
const calls = callsOn({ caller, client, people: app.get(People) });

/** A route that `calls` does not name is called with nothing, so a new one is either timed or fails the run. */
async function timeRoutes(time) {
  const routeOf = (name) => name.split(' ')[0];
  const plain = Object.keys(ROUTES).filter(
    (route) => !NOT_TIMED[route] && !Object.keys(calls).map(routeOf).includes(route),
  );
  for (const name of [...Object.keys(calls), ...plain])
    await time(name, calls[name], (input) => caller.call(routeOf(name), input));
}

async function timeCommands(time) {
  const commands = [
    ['--help'],
    ['doctor'],
    ['migrate'],
    ['models'],
    ['send', 'Where is my order 1001?', ...gateway],
    ['demo', ...gateway],
    ['erase', 'demo@example.com'],
    ['classify', EXPORT],
    ['eval', EXPORT],
    ['replay', EXPORT, '--orders=examples/orders.jsonl', '--json'],
  ];
  for (const words of commands) await time(`triage ${words[0]}`, undefined, () => triage(settings, ...words));
  await time('triage start, then stop', undefined, async () => {
    const started = spawn(process.execPath, ['bin/triage.js', 'start'], { env: settings });
    let said = '';
    started.stdout.on('data', (text) => (said += text).includes('is ready') && started.kill());
    if ((await once(started, 'exit'))[0] !== 0) throw new Error(`triage start failed: ${said}`);
  });
}

const results = {};
async function timeAll(column) {
  const timers = { routes: timeRoutes, pages: (time) => timePages(caller, time), commands: timeCommands };
  for (const part of parts) {
    await timers[part](async (name, getReady, act) => {
      const times = [];
      for (let round = 0; round < ROUNDS[part]; round++) {
        const input = await getReady?.();
        const started = performance.now();
        await act(input);
        times.push(Math.round(performance.now() - started));
      }
      times.sort((a, b) => a - b);
      results[name] = { ...results[name], [column]: times[times.length >> 1], [`${column}, slowest`]: times.at(-1) };
    });
  }
}

await caller.call('console.setUp', await calls['console.setUp']());
await triage({}, 'demo', ...gateway);
await until(async () => (await caller.call('console.readOverview')).tickets > 0);
await timeAll('small');

await fill(client, { tickets, approvals: Math.round(tickets / 200) });
const year = await caller.call('console.readOverview', { query: { days: 366 } });
console.log(`The console sees ${year.tickets} tickets and ${(await caller.call('console.readQueue')).total} approvals`);
await timeAll('large');

console.table(Object.fromEntries(Object.entries(results).toSorted(([, a], [, b]) => b.large - a.large)));
console.log(`Median and slowest milliseconds, on ${machine()}`);
for (const [route, why] of Object.entries(NOT_TIMED)) console.log(`${route} is left out: ${why}.`);
const slow = Object.keys(results).filter(
  (name) => /^console\.(read|search)/.test(name) && results[name].large > READ_GOAL_MS,
);
if (slow.length > 0) console.error(`Over ${READ_GOAL_MS} ms: ${slow.join('; ')}`);
process.exitCode = slow.length > 0 ? 1 : 0;
await Promise.all([client.end(), app.close()]);
