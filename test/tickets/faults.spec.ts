import { setTimeout as sleep } from 'node:timers/promises';
import type { Order } from '../../libs/domain/order';
import { Engine } from '../../libs/engine/engine';
import { pauseWrites, resumeWrites } from '../../libs/engine/sql/pause';
import { Database } from '../../libs/platform/database';
import { says, ticketFrom } from '../support/api-client';
import { openShop, type Shop } from '../support/product';
import { answerWrongly, cutAfterActing, failWith, healthy, stall, type Fault } from '../support/store-faults';
import { until } from '../support/until';

let { store, receiver, product, api, close } = {} as Shop;

beforeAll(async () => {
  const halfSecond = 0.5 / 3600;
  const policy = { deadlines: { approvalHours: halfSecond, customerHours: halfSecond } };
  ({ store, receiver, product, api, close } = await openShop(policy));
});
afterAll(() => close());

const withPersonFor = (reason: string) => ({ status: 'escalated', handover: { reasons: [reason] } });
const distinctKeys = (order: Order) => new Set(store.keysSent(order)).size;

/** The first write fails without effect, and the store then holds the read that comes before the second. */
function stallBeforeRetry(order: Order) {
  const held = stall();
  store.next('write', order, () => {
    store.next('read', order, held.fault);
    return { status: 503 };
  });
  return held;
}

describe('a store that fails', () => {
  test('errors and rate limits are waited out, under one key', async () => {
    const order = store.sell();
    store.next(
      'read',
      order,
      failWith(500),
      () => 'cut',
      () => ({ status: 200, body: '<html>' }),
    );
    store.next('write', order, failWith(503), failWith(429, { 'retry-after': '0' }));
    expect(await api.ask(order, says.claim(order))).toMatchObject({ status: 'resolved', replies: [{}] });
    expect(order.refunds).toHaveLength(1);
    expect([store.keysSent(order).length, distinctKeys(order)]).toEqual([3, 1]);
  });

  test.each([
    ['claim', 'delivered', 'refunds'],
    ['reship', 'delivered', 'reshipments'],
    ['return', 'delivered', 'returns'],
    ['cancel', 'unfulfilled', 'refunds'],
  ] as const)('a %s whose connection is cut after the write is done once', async (request, status, records) => {
    const order = store.sell({ status });
    store.next('write', order, cutAfterActing);
    expect(await api.ask(order, says[request](order))).toMatchObject({ status: 'resolved', replies: [{}] });
    expect(order[records]).toHaveLength(1);
    expect(distinctKeys(order)).toBe(1);
  });

  test('a threat reaches a person while the store is down', async () => {
    const order = store.sell();
    store.every('read', order, failWith(503));
    expect(await api.ask(order, 'My lawyer will sue you.')).toMatchObject(withPersonFor('legal'));
  });

  test('an auto-reply asks the store nothing', async () => {
    const order = store.sell();
    const read = jest.fn(healthy);
    store.every('read', order, read);
    const ticket = { ...ticketFrom(order.email, 'I am away.'), headers: { 'Auto-Submitted': 'auto-replied' } };
    expect(await api.settled(await api.push(ticket))).toMatchObject({ status: 'ignored' });
    expect(read).not.toHaveBeenCalled();
  });

  test('a pause that begins during a slow read holds the write', async () => {
    const [order, held, database] = [store.sell(), stall(), product.running.app.get(Database)];
    store.next('read', order, held.fault);
    const id = await api.open(order, says.claim(order));
    await held.reached();
    await pauseWrites(database, 'tests');
    held.release();
    const waiting = () => product.sql("SELECT FROM outbox WHERE error = 'Writes are paused'");
    await until(waiting, ({ length }) => length > 0 || order.refunds.length > 0);
    expect(order.refunds).toEqual([]);
    await resumeWrites(database, 'tests');
    expect(await api.settled(id)).toMatchObject({ status: 'resolved' });
    expect(order.refunds).toHaveLength(1);
  });

  test('an order that was read long ago is read again before the write', async () => {
    const order = store.sell();
    store.next('read', order, async (act) => {
      const answer = structuredClone(act());
      store.refundByHand(order, order.items[0]!.unitPrice);
      await sleep(2100);
      return answer;
    });
    await api.ask(order, says.claim(order));
    expect([store.keysSent(order), order.refunds.length]).toEqual([[], 1]);
  });

  test('a store that is slow to show a refund is not asked for another, by this ticket or the next', async () => {
    const order = store.sell();
    store.lag(order);
    store.next('write', order, cutAfterActing);
    for (const say of [says.claim, says.claim, says.reship]) {
      expect((await api.ask(order, say(order))).replies[0].body).toContain('24.00');
    }
    expect(order).toMatchObject({ refunds: [{ amount: 2400 }], reshipments: [] });
    expect(distinctKeys(order)).toBe(1);
  });

  test('a refund that the store refuses while it is still making it is not sent under a new key', async () => {
    const order = store.sell();
    store.lag(order);
    // The customer's message voids the turn that made the first attempt, as a crash would.
    const first = stall(cutAfterActing);
    store.next('write', order, first.fault, failWith(409));
    const id = await api.open(order, says.claim(order));
    await first.reached();
    await api.write(id, 'customer', 'Thank you!');
    first.release();
    expect(await api.settled(id)).toMatchObject(withPersonFor('unknown_result'));
    expect(order.refunds).toHaveLength(1);
  });

  test.each([
    ['the same item', 2400, '1', 'resolved'],
    ['part of the price', 1000, '1', 'escalated'],
    ['no item', 2400, undefined, 'escalated'],
    ['the whole total, under another line', 2900, '2', 'escalated'],
  ])('a refund by hand during an outage, for %s, is not followed by ours', async (_, amount, line, status) => {
    const order = store.sell();
    const outage = stallBeforeRetry(order);
    const id = await api.open(order, says.claim(order));
    await outage.reached();
    store.refundByHand(order, amount, line ? [{ id: `${order.id}-${line}`, quantity: 1 }] : []);
    outage.release();
    expect(await api.settled(id)).toMatchObject({ status });
    expect(order.refunds).toMatchObject([{ id: 'by-hand' }]);
  });

  test('an order that ships just before its cancellation is not reported as cancelled', async () => {
    const order = store.sell({ status: 'unfulfilled' });
    store.next('write', order, (act) => {
      order.status = 'shipped';
      return act();
    });
    const { id, status } = await api.ask(order, says.cancel(order));
    expect(status).toBe('resolved');
    expect(JSON.stringify(await api.log(id))).toContain('too_late_to_cancel');
    expect(order).toMatchObject({ status: 'shipped', refunds: [] });
  });
});

describe('a store that answers wrongly', () => {
  test.each<[string, Fault]>([
    ['another amount', answerWrongly((refund) => ({ ...refund, amount: 240 }))],
    ['other items', answerWrongly((refund) => ({ ...refund, items: [] }))],
    ['something that is no refund', answerWrongly(() => ({ ok: true }))],
  ])('a refund answered with %s is not promised, and blocks the order', async (_, fault) => {
    const order = store.sell();
    store.lag(order);
    store.next('write', order, fault);
    for (const say of [says.claim, says.reship]) {
      const ticket = await api.ask(order, say(order));
      expect(ticket).toMatchObject(withPersonFor('unknown_result'));
      expect(ticket.replies).toMatchObject([{ body: expect.not.stringMatching(/\d\.\d\d/) }]);
    }
    expect(store.keysSent(order)).toHaveLength(1);
  });

  test('a refund that failed is not promised', async () => {
    const order = store.sell();
    store.next(
      'write',
      order,
      answerWrongly((refund) => ({ ...refund, status: 'failed' })),
    );
    const ticket = await api.ask(order, says.claim(order));
    expect(ticket).toMatchObject(withPersonFor('store_refused'));
    expect(ticket.replies[0].body).not.toContain('24.00');
  });

  test('an order that breaks the Store API goes to a person', async () => {
    const order = store.sell();
    order.items[0]!.unitPrice = 24.5;
    expect(await api.ask(order, says.claim(order))).toMatchObject(withPersonFor('bad_store_answer'));
    expect(store.keysSent(order)).toEqual([]);
  });

  test("another customer's order in the store's list is not shown", async () => {
    const [own, theirs] = [store.sell(), store.sell({ status: 'shipped' })];
    store.every(
      'read',
      own,
      answerWrongly(() => ({ orders: [theirs] })),
    );
    const { id, replies } = await api.ask(own, says.tracking(theirs));
    expect(replies).not.toEqual([]);
    expect(JSON.stringify(await api.log(id))).not.toContain(theirs.shipments[0]!.trackingNumber);
  });
});

describe('parking', () => {
  test.each(['read', 'write'] as const)(
    'a %s that keeps failing goes to a person, and can be replayed',
    async (kind) => {
      const order = store.sell();
      store.every(kind, order, failWith(500));
      const { id, ...ticket } = await api.ask(order, says.claim(order));
      expect(ticket).toMatchObject({ ...withPersonFor('parked'), replies: [{}] });
      expect(await api.parked(id)).toMatchObject([{ attempts: 10, error: 'The store answered 500' }]);
      expect(await receiver.accepted(id, 'ticket.escalated')).toMatchObject([{ reasons: ['parked'] }]);

      store.every(kind, order, healthy);
      expect(await api.admin(`POST /v1/tickets/${id}/replay`)).toMatchObject({ status: 202, body: { replayed: 1 } });
      expect(await api.settled(id)).toMatchObject({ status: 'resolved' });
      expect([order.refunds.length, distinctKeys(order)]).toEqual([1, 1]);
      expect(await api.admin(`POST /v1/tickets/${id}/replay`)).toMatchObject({ status: 409 });
    },
  );

  test('a message that its flow cannot run is parked, and its neighbours are not held up', async () => {
    const [poisoned, sound] = [store.sell({ status: 'shipped' }), store.sell()];
    const { id } = await api.ask(poisoned, says.tracking(poisoned));
    const lost = `jsonb_set(run::jsonb, '{state}', '"nowhere"')::json`;
    await product.sql(`UPDATE tickets SET run = ${lost} WHERE external_id = $1`, [id]);
    const tickets = await Promise.all([api.answer(id, 'Any news?'), api.ask(sound, says.claim(sound))]);
    expect(tickets).toMatchObject([{ status: 'escalated' }, { status: 'resolved' }]);
    expect(await api.parked(id)).toContainEqual(expect.objectContaining({ error: expect.stringContaining('nowhere') }));
  });
});

describe.each([
  { author: 'staff', text: 'I will take this one.', replies: 0 },
  { author: 'customer', text: says.retraction, replies: 1 },
  { author: 'customer', text: says.person, replies: 1 },
] as const)('when $author writes "$text"', ({ author, text, replies }) => {
  async function interrupt(order: Order, held: ReturnType<typeof stall>, request = says.cancel(order)) {
    const id = await api.open(order, request);
    await held.reached();
    await api.write(id, author, text);
    held.release();
    const ticket = await api.settled(id);
    expect(ticket.replies).toHaveLength(replies);
    return ticket;
  }

  test('while the order is being read, nothing is written', async () => {
    const [order, held] = [store.sell({ status: 'unfulfilled' }), stall()];
    store.next('read', order, held.fault);
    await interrupt(order, held);
    expect(store.keysSent(order)).toEqual([]);
  });

  test('while a write is failing, it is not sent again', async () => {
    const [order, held] = [store.sell({ status: 'unfulfilled' }), stall(failWith(503))];
    store.next('write', order, held.fault);
    expect(await interrupt(order, held)).toMatchObject({ status: 'escalated' });
    expect(store.keysSent(order)).toHaveLength(1);
  });

  test('while the order is read again before a retry, the retry is not sent', async () => {
    const order = store.sell({ status: 'unfulfilled' });
    expect(await interrupt(order, stallBeforeRetry(order))).toMatchObject({ status: 'escalated' });
    expect(store.keysSent(order)).toHaveLength(1);
  });

  test('while a write is landing, a person is told that it happened', async () => {
    const [order, held] = [store.sell({ status: 'unfulfilled' }), stall()];
    store.next('write', order, held.fault);
    const ticket = await interrupt(order, held);
    expect(ticket).toMatchObject({ status: 'escalated', handover: { summary: expect.stringMatching(/: cancelled/) } });
    expect(order.refunds).toHaveLength(1);
  });
});

describe('a ticket that staff have', () => {
  test('gets no reply and no write for what the customer says next', async () => {
    const order = store.sell({ status: 'unfulfilled' });
    const { id } = await api.ask(order, says.tracking(order));
    await api.write(id, 'staff', 'I will take this one.');
    expect(await api.answer(id, says.cancel(order))).toMatchObject({ status: 'escalated', replies: [{}] });
    expect(store.keysSent(order)).toEqual([]);
  });

  test('gets no reply for work that ended before they wrote and had not yet been answered', async () => {
    const order = store.sell({ status: 'shipped' });
    const { id } = await api.ask(order, says.tracking(order));
    // A router that is behind finds this ahead of the staff message.
    await product.sql(
      `INSERT INTO outbox (ticket_id, topic, body, due_at)
       SELECT id, 'router', '{"run":0,"event":{"type":"parked"}}', now() + interval '1 hour'
       FROM tickets WHERE external_id = $1`,
      [id],
    );
    await api.write(id, 'staff', 'I will take this one.');
    expect(await api.settled(id)).toMatchObject({ status: 'escalated', replies: [{}] });
  });
});

describe('deadlines', () => {
  test('an approval that nobody decides expires for good, and the customer is told', async () => {
    const order = store.sell({ price: 25_000 });
    const ticket = await api.reaches(await api.open(order, says.claim(order)), 'escalated');
    expect(ticket).toMatchObject({ ...withPersonFor('approval_expired'), replies: [{}, {}] });
    const [approval] = await api.approvals(ticket.id);
    expect(approval.status).toBe('expired');
    expect(await api.decide(approval, 'approve')).toMatchObject({ status: 409 });
    expect(store.keysSent(order)).toEqual([]);
  });

  test('a question that the customer never answers goes to a person', async () => {
    const order = store.sell();
    const ticket = await api.reaches(await api.open(order, says.broken(order)), 'escalated');
    expect(ticket).toMatchObject(withPersonFor('no_answer'));
  });
});

test('a reply does not overtake an earlier one that is waiting to be sent again', async () => {
  const order = store.sell({ status: 'shipped' });
  const ticket = ticketFrom(order.email, says.tracking(order));
  receiver.refuse(ticket.id, () => ({ status: 503, headers: { 'retry-after': '3600' } }));
  await api.settled(await api.push(ticket));
  const failed = "SELECT FROM outbox WHERE error = 'REPLY_URL answered 503'";
  await until(
    () => product.sql(failed),
    ({ length }) => length > 0,
  );
  receiver.refuse(ticket.id, () => undefined);
  const { replies } = await api.answer(ticket.id, says.tracking(order));
  expect(await receiver.accepted(ticket.id, 'ticket.replied', 2)).toMatchObject(
    replies.map(({ id }: { id: string }) => ({ replyId: id })),
  );
});

test('a restart finishes unread tickets, unanswered writes and undelivered replies', async () => {
  const [unread, written, answered] = [store.sell(), store.sell(), store.sell({ status: 'shipped' })];
  const undelivered = ticketFrom(answered.email, says.tracking(answered));
  receiver.refuse(undelivered.id, () => ({ status: 503, headers: { 'retry-after': '1' } }));
  await api.settled(await api.push(undelivered));
  await until(() => receiver.posts(undelivered.id, 'ticket.replied').length > 0);
  const held = stall(cutAfterActing);
  store.next('write', written, held.fault);
  const ids = [await api.open(written, says.claim(written))];
  await held.reached();

  const stopped = product.running.app.get(Engine).stop();
  held.release();
  await stopped;
  ids.push(await api.open(unread, says.claim(unread)));
  for (const id of ids) expect(await api.ticket(id)).toMatchObject({ status: 'processing', replies: [] });
  await product.stop();
  receiver.refuse(undelivered.id, () => undefined);
  await product.start();
  api = product.api;

  for (const id of ids) expect(await api.settled(id)).toMatchObject({ status: 'resolved', replies: [{}] });
  for (const id of [...ids, undelivered.id]) expect(await receiver.accepted(id, 'ticket.replied')).toHaveLength(1);
  for (const order of [unread, written]) expect(order.refunds).toHaveLength(1);
});
