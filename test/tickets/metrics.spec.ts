import { readSettings } from '../../libs/platform/settings';
import { KEYS, says, ticketFrom } from '../support/api-client';
import { MerchantStore } from '../support/merchant-store';
import { Product } from '../support/product';
import { answerWrongly, failWith, stall } from '../support/store-faults';
import { times, until } from '../support/until';

const mockLines: string[] = [];
jest.mock('../../libs/platform/logger', () => {
  const real = jest.requireActual('../../libs/platform/logger');
  return { ...real, createLogger: () => real.createLogger('debug', { write: (line: string) => mockLines.push(line) }) };
});

const METRICS_KEY = 'metrics-key-for-tests';
const product = new Product();
let store: MerchantStore;

beforeAll(async () => {
  store = await MerchantStore.start();
  await product.install({ ...KEYS, ...store.settings, METRICS_KEY });
});
afterAll(async () => {
  await store.close();
  await product.uninstall();
});

async function scrape(): Promise<Record<string, number>> {
  const { body } = await product.api.call(METRICS_KEY, 'GET /metrics');
  const series = (body as string).matchAll(/^triage_(\S+) (\S+)$/gm);
  return Object.fromEntries([...series].map(([, name, value]) => [name, Number(value)]));
}

test("the main thread's time at work rises, and stays below the age of the process", async () => {
  const busy = async () => (await scrape()).nodejs_eventloop_busy_seconds_total;
  const [before, after] = [await busy(), await busy()];
  expect(after).toBeGreaterThan(before);
  expect(after).toBeLessThan(process.uptime());
});

test('the metrics key reads the metrics and nothing else', async () => {
  expect(await scrape()).toMatchObject({ tickets_accepted_total: 0, 'service_info{name="claim"}': 1 });
  const routes = [
    'GET /v1/tickets/1',
    'GET /v1/approvals',
    'GET /v1/parked',
    'GET /v1/keys',
    'GET /v1/console/tickets',
  ];
  for (const route of routes) expect(await product.api.call(METRICS_KEY, route)).toMatchObject({ status: 403 });
  const pushed = await product.api.call(METRICS_KEY, 'POST /v1/tickets', ticketFrom('ana@example.com', 'Hello'));
  expect(pushed.status).toBe(403);
});

test.each([
  [{ METRICS_KEY: KEYS.ADMIN_KEY }, 'METRICS_KEY: must differ'],
  [{ METRICS_KEY: 'short', HOST: '0.0.0.0' }, 'METRICS_KEY: must have at least 16'],
])('%j stops the start', (settings, message) => {
  expect(() => readSettings({ ...KEYS, ...settings })).toThrow(message);
});

test('routes, outcomes and writes are counted once, and a thank-you is no second resolution', async () => {
  const { api } = product;
  const [broken, other] = [store.sell(), store.sell()];
  const { id } = await api.ask(broken, says.claim(broken));
  await api.answer(id, 'Thank you!');
  await api.ask(other, says.person);
  const counted = await until(scrape, (seen) => seen['ticket_outcomes_total{status="escalated"}']);
  expect(counted).toMatchObject({
    tickets_accepted_total: 2,
    'requests_routed_total{route="claim",tier="local"}': 1,
    'ticket_outcomes_total{status="resolved"}': 1,
    'ticket_outcomes_total{status="escalated"}': 1,
    'ticket_resolution_seconds_bucket{le="3600"}': 1,
    ticket_resolution_seconds_count: 1,
    'handovers_total{reason="asked_for_person"}': 1,
    'tool_calls_total{tool="refund",outcome="done"}': 1,
    'tool_calls_total{tool="refund",outcome="denied"}': 0,
  });
});

test('the gauges show what is open, and the logs name the ticket but not the customer', async () => {
  const { api } = product;
  const [unverified, garbled, failing, slow] = times(4, () => store.sell());
  await api.settled(await api.push(ticketFrom(unverified!.email, says.claim(unverified!), false)));
  await product.sql(
    `UPDATE approvals SET created_at = now() - interval '7 hours', expires_at = now() + interval '2 hours'`,
  );
  store.next(
    'write',
    garbled!,
    answerWrongly(() => ({ ok: true })),
  );
  await api.ask(garbled!, says.claim(garbled!));
  store.next('read', failing!, ...times(10, () => failWith(400)));
  const parked = await api.ask(failing!, `${says.tracking(failing!)} Regards, Zebulon`);
  const held = stall();
  store.next('write', slow!, held.fault);
  const id = await api.open(slow!, says.return(slow!));
  await held.reached();
  await product.sql(`UPDATE tickets SET wake_at = wake_at - interval '20 minutes' WHERE external_id = $1`, [id]);
  await api.admin('PUT /v1/pause');

  const open = await until(scrape, (seen) => seen.writes_paused_seconds);
  await api.admin('DELETE /v1/pause');
  held.release();
  expect(open).toMatchObject({
    approvals_pending: 1,
    approvals_expiring: 1,
    writes_unknown: 1,
    'outbox_messages{topic="refund",state="waiting"}': 1,
    'outbox_messages{topic="router",state="parked"}': 1,
    'payouts_today{currency="USD"}': 48,
    'payouts_daily_cap{currency="USD"}': 10_000,
    'payouts_daily_cap{currency="JPY"}': 1_500_000,
  });
  expect(Math.floor(open.approval_oldest_age_seconds! / 3600)).toBe(7);
  expect(Math.floor(open.ticket_oldest_age_seconds! / 600)).toBe(2);

  const [row] = await product.sql('SELECT id FROM tickets WHERE external_id = $1', [parked.id]);
  expect(mockLines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ level: 'error', ticketId: row.id, error: 'The store answered 400' }),
  );
  expect(mockLines.join()).not.toMatch(/Zebulon|kettle|Where is|example\.com/i);
});
