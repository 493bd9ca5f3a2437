// Measures the product from outside, on Linux. `npm run bench` runs it beside a throwaway PostgreSQL and Kafka.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { addHistory } from './bench/history.mjs';
import { startProduct } from './bench/product.mjs';
import { load } from './bench/shop.mjs';

const { values: options } = parseArgs({
  options: { tickets: { type: 'string', default: '10000' }, stored: { type: 'string' }, soak: { type: 'string' } },
});
const WIDTH = 256;
const SETTLING_MS = 65_000;
const IDLE_MS = 60_000;
const EACH = ['gateway', 'router', 'tracking', 'refund', 'address', 'cancel', 'claim', 'agent', 'dispatcher'];
const SOAK_PER_SECOND = 50;
const { DATABASE_URL, KAFKA_BROKERS } = process.env;
const DATA_DIR = mkdtempSync(join(tmpdir(), 'triage-bench-'));
process.on('exit', () => rmSync(DATA_DIR, { recursive: true, force: true }));

async function underLoad(settings) {
  const product = await startProduct(settings);
  await load(product.url, 500, 64);
  const alone = await load(product.url, 100, 1);
  const busy = await load(product.url, Number(options.tickets), WIDTH);
  const megabytes = product.megabytes();
  await product.stop();
  return { 'tickets/s': busy.perSecond, 'lone p50 ms': alone.p50, MB: megabytes };
}

/** Starts a process with each of these settings. */
async function atRest(...processes) {
  const products = [];
  for (const settings of processes) products.push(await startProduct(settings));
  const cpuMs = () => products.reduce((sum, product) => sum + product.cpuMs(), 0);
  // The console's summaries catch up with the load first, and the embedded database is tidied once.
  await sleep(SETTLING_MS);
  const before = cpuMs();
  await sleep(IDLE_MS);
  const idle = (100 * (cpuMs() - before)) / IDLE_MS;
  await Promise.all(products.map((product) => product.stop()));
  return {
    'warm start s': Math.max(...products.map(({ startSeconds }) => startSeconds)),
    'idle CPU %': Number(idle.toFixed(1)),
  };
}

const measure = async (settings) => ({ ...(await underLoad(settings)), ...(await atRest(settings)) });

async function withHistory(tickets) {
  const empty = await underLoad({ DATABASE_URL });
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await addHistory(client, tickets).finally(() => client.end());
  console.table({ empty, [`${tickets} stored`]: await underLoad({ DATABASE_URL }) });
}

/** Prints the memory of the embedded process and of a flow's own, each minute, under a steady load. */
async function soak(minutes) {
  const servers = { DATABASE_URL, KAFKA_BROKERS };
  const [embedded, claim, others] = await Promise.all([
    startProduct({ DATA_DIR }),
    startProduct({ ...servers, SERVICES: 'claim' }),
    startProduct({ ...servers, SERVICES: EACH.filter((name) => name !== 'claim').join() }),
  ]);
  for (let minute = 1, start = Date.now(); minute <= minutes; minute++) {
    while (Date.now() < start + minute * 60_000)
      await Promise.all([
        sleep(1000),
        ...[embedded, others].map(({ url }) => load(url, SOAK_PER_SECOND, SOAK_PER_SECOND)),
      ]);
    console.log(`minute ${minute}: embedded ${embedded.megabytes()} MB, claim service ${claim.megabytes()} MB`);
  }
}

console.log(`${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`);
if (options.soak) await soak(Number(options.soak));
else if (options.stored) await withHistory(Number(options.stored));
else {
  console.table({
    embedded: await measure({ DATA_DIR }),
    PostgreSQL: await measure({ DATABASE_URL }),
    'PostgreSQL and Kafka': await measure({ DATABASE_URL, KAFKA_BROKERS }),
    'a process for each service': await atRest(...EACH.map((SERVICES) => ({ DATABASE_URL, KAFKA_BROKERS, SERVICES }))),
  });
}
process.exit();
