import { setImmediate } from 'node:timers/promises';
import { daysAgo, DAY, delivered, EMAIL, item, NOW, order, parcel, refund } from '../support/orders';
import { FLOWS } from '../../services/flows';
import { EncoderPool } from '../../libs/classifier/encoder-pool';
import { loadClassifier } from '../../libs/classifier/load';
import type { Order } from '../../libs/domain/order';
import type { PastTicket } from '../../libs/exports/tickets';
import { readConversation, routeMail } from '../../libs/language/reading/read';
import { parsePolicy } from '../../libs/policy/policy';
import { replay, type Judged, type ReplaySetup } from '../../libs/replay/replay';
import { emptySummary, summarise } from '../../libs/replay/summary';

const classifier = loadClassifier(new EncoderPool());
const policyOf = (settings: object) => parsePolicy(JSON.stringify(settings), 'test');
const claim = (goods = 'lamp', id = '7001') => `The ${goods} from order ${id} arrived broken. Please refund it.`;

const ticket = (body: string, at = NOW, customer: Partial<PastTicket['customer']> = {}): PastTicket => ({
  id: 'ticket',
  customer: { email: EMAIL, ...customer },
  mail: { body },
  at,
});

async function run(orders: Order[], tickets: PastTicket[], more: Partial<ReplaySetup> = {}) {
  const setup: ReplaySetup = {
    flows: FLOWS,
    read: (conversation, sources) => readConversation(conversation, { ...sources, classifier }),
    policy: policyOf({}),
    orders: {
      ordersOf: async (email) => ({ orders: orders.filter((one) => one.email === email) }),
      order: async (id) => orders.find((one) => one.id === id),
    },
    verified: true,
    ...more,
  };
  const summary = emptySummary(more.proposed !== undefined);
  const rows = [];
  for await (const row of replay(tickets, setup)) {
    summarise(summary, row);
    rows.push(row);
  }
  return { rows, summary, outcomes: rows.map((row) => (row as Judged).outcome), dollars: summary.money.USD };
}

describe('one item is counted once', () => {
  test.each([
    ['oldest first', [NOW, NOW + DAY]],
    ['newest first', [NOW + DAY, NOW]],
  ])('when two tickets claim it, %s', async (_, dates) => {
    const { outcomes, dollars } = await run(
      [delivered()],
      dates.map((at) => ticket(claim(), at)),
    );
    expect(outcomes.map(({ reasons }) => reasons)).toEqual([['refunded'], ['already_refunded']]);
    expect(dollars).toMatchObject({ refunded: 2000 });
  });

  test('when two tickets cancel its order', async () => {
    const cancel = ticket('Please cancel my order 7001.');
    expect((await run([order()], [cancel, cancel])).dollars).toMatchObject({ cancelled: 2600 });
  });

  test('when both would wait for approval, beside another item that counts too', async () => {
    const items = [item('lamp', 1, 20_000), item('desk', 1, 30_000)];
    const { summary, dollars } = await run(
      [delivered(3, { items })],
      [claim(), claim(), claim('desk')].map((text) => ticket(text)),
    );
    expect(summary.statuses).toEqual({ waiting_approval: 3 });
    expect(dollars).toMatchObject({ refunded: 0, awaitingApproval: 50_000 });
  });

  test('when one would wait for approval and the other be paid', async () => {
    const { dollars } = await run([delivered()], [ticket(claim(), NOW, { verified: false }), ticket(claim())]);
    expect(dollars).toMatchObject({ refunded: 2000, awaitingApproval: 0 });
  });
});

describe('time', () => {
  test("a window is judged by the ticket's date", async () => {
    const wish = 'I want to return the lamp from order 7001.';
    const reasonsOn = async (at: number) => (await run([delivered()], [ticket(wish, at)])).outcomes[0]!.reasons;
    expect([await reasonsOn(NOW), await reasonsOn(NOW + 40 * DAY)]).toEqual([['return_opened'], ['return_too_late']]);
  });

  test("the shop's own later refund does not hide what would have been paid, and is flagged", async () => {
    const refunded = delivered(9, { refunds: [refund('claim', 2000, { lamp: 1 }, 'succeeded', 1)] });
    const { outcomes, dollars } = await run([refunded], [ticket(claim(), NOW - 5 * DAY)]);
    expect(outcomes).toMatchObject([{ reasons: ['refunded'], orderChangedSince: true }]);
    expect(dollars).toMatchObject({ refunded: 2000 });
  });

  test('an order that was cancelled later was still open', async () => {
    const cancelled = order({ status: 'cancelled', refunds: [refund('cancel', 2600, {})] });
    const { dollars } = await run([cancelled], [ticket('Please cancel my order 7001.', NOW - 2 * DAY)]);
    expect(dollars).toMatchObject({ cancelled: 2600 });
  });

  test('a parcel that came later was on its way, and an order placed later is not the one meant', async () => {
    const later = order({ id: '7002', placedAt: daysAgo(2), shipments: [parcel('in_transit')] });
    const { outcomes } = await run([delivered(1), later], [ticket('Where is my order?', NOW - 4 * DAY)]);
    expect(outcomes).toMatchObject([{ reasons: ['parcels'], orderChangedSince: true }]);
    expect(outcomes[0]!.reply).toMatch(/7001[^]*On its way/);
  });

  test("the daily cap counts each ticket's own day", async () => {
    const orders = ['7001', '7002', '7003'].map((id) => delivered(3, { id, email: `${id}@example.com` }));
    const tickets = orders.map(({ id, email }, index) =>
      ticket(claim('lamp', id), NOW + (index === 2 ? DAY : 0), { email }),
    );
    const { outcomes } = await run(orders, tickets, { policy: policyOf({ limits: { dailyPayoutMultiple: 0.3 } }) });
    expect(outcomes.map(({ reasons }) => reasons)).toEqual([['refunded'], ['daily_payout_cap'], ['refunded']]);
  });
});

test.each([
  ['shadow', 'resolved'],
  ['approve_all', 'waiting_approval'],
  ['off', 'escalated'],
])('a claim whose flow is in mode %s ends %s', async (mode, status) => {
  const { outcomes } = await run([delivered()], [ticket(claim())], { policy: policyOf({ modes: { claim: mode } }) });
  expect(outcomes).toMatchObject([{ status }]);
});

test('a proposed policy shows the tickets and the money that it would move', async () => {
  const proposed = policyOf({ limits: { small: { USD: 10 } } });
  const { summary } = await run([delivered()], [ticket('Where is my order 7001?'), ticket(claim())], { proposed });
  expect(summary.money.USD).toMatchObject({ refunded: 2000, awaitingApproval: 0 });
  expect(summary.proposed).toMatchObject({
    moved: { count: 1 },
    money: { USD: { refunded: 0, awaitingApproval: 2000 } },
  });
});

test('senders with no orders are read ahead of their turn, and each keeps its own reading and place', async () => {
  const texts = ['Where is my order?', 'Please cancel my order.', 'Eleven days on, and the postman brings nothing'];
  const tickets = Array.from({ length: 300 }, (_, index) =>
    ticket(texts[index % 3]!, NOW, { email: `${index}@example.com` }),
  );
  let [reading, mostAtOnce] = [0, 0];
  const read: ReplaySetup['read'] = async (conversation, sources) => {
    mostAtOnce = Math.max(mostAtOnce, ++reading);
    await setImmediate();
    return readConversation(conversation, { ...sources, classifier }).finally(() => reading--);
  };
  const alone = await Promise.all(texts.map((body) => routeMail({ body }, classifier)));
  const expected = tickets.map((_, index) => alone[index % 3]!.routes[0]!.route);
  expect(new Set(expected).size).toBe(3);
  for (const more of [{ read }, { read, orders: undefined }]) {
    mostAtOnce = 0;
    const { outcomes } = await run([], tickets, more);
    expect(outcomes.map(({ routes }) => routes[0])).toEqual(expected);
    expect(mostAtOnce).toBeGreaterThan(8);
  }
});

test('a store that fails costs that row, and one that keeps failing ends the replay', async () => {
  const orders = { ordersOf: () => Promise.reject(new Error('The store answered 503')), order: async () => undefined };
  const { rows } = await run([], [ticket(claim())], { orders });
  expect(rows).toMatchObject([{ fault: 'could not be replayed: The store answered 503' }]);
  await expect(run([], Array(20).fill(ticket(claim())), { orders })).rejects.toThrow('5 tickets in a row');
});
