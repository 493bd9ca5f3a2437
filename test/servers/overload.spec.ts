import { Agent, request } from 'node:http';
import { Client } from 'pg';
import { limitTo } from '../../libs/platform/limit';
import { packagePath } from '../../libs/platform/package-path';
import { MOST_MESSAGES } from '../../services/gateway/intake';
import { ApiClient, KEYS, ticketFrom } from '../support/api-client';
import { Command } from '../support/command';
import { newDeployment, type Environment } from '../support/deployment';
import { times, until } from '../support/until';

const MIB = 2 ** 20;
const HEAP_MIB = 256;
/** Bodies are held outside the heap, where its cap does not see them. */
const RESIDENT_MIB = 500;
const SHED = '503 Too many requests are in hand. Try again. Retry-After: 1';
const EMAIL = { 'content-type': 'message/rfc822' };
const CHUNKED = { 'transfer-encoding': 'chunked' };

const agent = new Agent({ keepAlive: true });
let deployment: Awaited<ReturnType<typeof newDeployment>>;
let product: Command;
let api: ApiClient;

/** Every service in one process, which dies if it needs more than its heap. */
function runCapped(more: Environment = {}) {
  beforeAll(async () => {
    deployment = await newDeployment();
    const words = [process.execPath, `--max-old-space-size=${HEAP_MIB}`, 'bin/triage.js', 'start'];
    const settings = { ...deployment.settings, ...KEYS, KAFKA_BROKERS: undefined, ...more };
    product = new Command(words, packagePath(), settings);
    api = new ApiClient(await product.ready());
  });
  afterEach(async () => {
    expect(product.stderr).toBe('');
    expect(await residentMib()).toBeLessThan(RESIDENT_MIB);
  });
  afterAll(async () => {
    agent.destroy();
    await product.signal('SIGKILL');
    await deployment.remove();
  });
}

async function metric(name: string) {
  const lines: string[] = (await api.admin('GET /metrics')).body.split('\n');
  return Number(lines.find((line) => line.startsWith(`triage_${name} `))!.split(' ')[1]);
}
const residentMib = async () => (await metric('process_resident_memory_bytes')) / MIB;

/** Gives the answer in one line. */
function post(path: string, body: string | Buffer, more = {}) {
  const headers = { authorization: `Bearer ${KEYS.INGEST_KEY}`, 'content-type': 'application/json', ...more };
  return new Promise<string>((resolve, reject) => {
    const sent = request(api.url + path, { method: 'POST', headers, agent }, async (answer) => {
      const { detail } = JSON.parse(Buffer.concat(await answer.toArray()).toString());
      const wait = answer.headers['retry-after'];
      resolve([answer.statusCode, detail, wait && `Retry-After: ${wait}`].filter(Boolean).join(' '));
    });
    sent.on('error', reject).end(body);
  });
}

function flood(count: number, atOnce: number, send: (index: number) => Promise<string>) {
  const limit = limitTo(atOnce);
  return Promise.all(times(count, (index) => limit(() => send(index))));
}

const kinds = (answers: string[]) => [...new Set(answers)].toSorted();
const ticket = (index: number, text = 'Where is my order?') => ticketFrom(`customer${index}@example.com`, text);
const push = (index: number, text?: string, headers?: object) =>
  post('/v1/tickets', JSON.stringify(ticket(index, text)), headers);

describe('under a heap cap', () => {
  runCapped();

  const long = () => `"${'a'.repeat(3 * MIB)}"`;
  const mail = () => 'a'.repeat(26 * MIB);
  test.each([
    ['long bodies', '413 The body is over 2 MiB.', 'tickets', long, {}],
    ['long bodies of unannounced length', '413 The body is over 2 MiB.', 'tickets', long, CHUNKED],
    [
      'deep bodies',
      '400 The body is nested more than 32 deep.',
      'tickets',
      () => '['.repeat(MIB) + ']'.repeat(MIB),
      {},
    ],
    ['wide bodies', '413 The body holds more than 10000 values.', 'tickets', () => `[${'{},'.repeat(600_000)}0]`, {}],
    ['long e-mails', '413 The e-mail is over 25 MiB.', 'emails', mail, EMAIL],
    ['long e-mails of unannounced length', '413 The e-mail is over 25 MiB.', 'emails', mail, { ...EMAIL, ...CHUNKED }],
  ])('a crowd of %s is told: %s', async (_, refusal, route, text, headers) => {
    const body = Buffer.from(text());
    const send = () => post(`/v1/${route}`, body, headers);
    expect(await send()).toBe(refusal);
    expect([refusal, SHED]).toEqual(expect.arrayContaining(kinds(await flood(24, 24, send))));
  });

  test('a flood of messages on one ticket is cut off', async () => {
    const path = `/v1/tickets/${await api.push(ticket(0))}/messages`;
    const send = (index: number) => post(path, JSON.stringify({ id: `${index}`, author: 'customer', body: 'Hello?' }));
    const refusal = `422 A ticket takes at most ${MOST_MESSAGES} later messages from its customer.`;
    expect(kinds(await flood(MOST_MESSAGES, 20, send))).toEqual(['202']);
    expect(kinds(await flood(500, 100, (index) => send(MOST_MESSAGES + index)))).toEqual([refusal]);
  });

  test('the largest tickets, more of them than the heap holds, are all worked on and can be found', async () => {
    // One character beyond Latin-1 doubles what the text takes in the heap.
    const text = `My teapot…\n\nOn Monday, the shop wrote:\n> ${'Thank you for your order. '.repeat(80_000)}`;
    const answers = await flood(64, 64, (index) =>
      until(
        () => push(index, text),
        (answer) => answer !== SHED,
        100_000,
      ),
    );
    expect(kinds(answers)).toEqual(['202']);
    const found = async () => (await api.admin('GET /v1/console/tickets?q=teapot&limit=100')).body.items;
    await until(found, (items) => items.filter(({ status }) => status !== 'processing').length === answers.length);
  });

  test('a backlog stops growing, and so does memory, until work moves again', async () => {
    const database = new Client(deployment.settings.DATABASE_URL);
    await database.connect();
    // No turn can commit, and tickets can still be stored.
    await database.query('BEGIN; LOCK log IN SHARE MODE');
    try {
      const refusal = '503 Too many tickets are waiting. Try again. Retry-After: 5';
      expect(kinds(await flood(12_000, 200, push))).toEqual(['202', refusal]);
      const [resident, refused] = [await residentMib(), await metric('http_refusals_total{status="503"}')];
      expect(kinds(await flood(5000, 200, (index) => push(index, 'word '.repeat(4000))))).toEqual([refusal]);
      // They came to 100 MB.
      expect((await residentMib()) - resident).toBeLessThan(50);
      expect(await metric('http_refusals_total{status="503"}')).toBe(refused + 5000);
    } finally {
      await database.end();
    }
    await until(
      () => push(0),
      (answer) => answer === '202',
    );
  });
});

describe('under a heap cap and a rate', () => {
  runCapped({ PUSHES_PER_SECOND: '5' });

  test('a platform that floods is told when to come back, and each refusal is counted', async () => {
    const refusal = '429 A platform may push 5 times a second. Retry-After: 1';
    const answers = await flood(3000, 200, push);
    expect(kinds(answers)).toEqual(['202', refusal]);
    expect(await metric('http_refusals_total{status="429"}')).toBe(answers.filter((one) => one === refusal).length);
  });
});
