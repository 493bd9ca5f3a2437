import { setTimeout as sleep } from 'node:timers/promises';
import { ROUTES } from '../../libs/domain/request';
import { pauseWrites, resumeWrites } from '../../libs/engine/sql/pause';
import { Database } from '../../libs/platform/database';
import { Policies } from '../../libs/policy/policies';
import { says } from '../support/api-client';
import { openShop, Product, type Shop } from '../support/product';
import { stall } from '../support/store-faults';
import { until } from '../support/until';

let { store, receiver, product, api, close } = {} as Shop;

beforeAll(async () => ({ store, receiver, product, api, close } = await openShop()));
afterAll(() => close());

const policies = () => product.running.app.get(Policies);
const draft = (policy: object) => ({ text: JSON.stringify(policy), author: 'tests', note: '' });
const use = async (policy: object) => policies().save(await policies().savedVersion(), draft(policy));
const every = (mode: string) => ({ modes: Object.fromEntries(ROUTES.map((route) => [route, mode])) });

afterEach(() => use({}));

describe('shadow mode', () => {
  test.each([
    ['tracking', { status: 'shipped' }, says.tracking, /Would have replied: .*TP\d+X/],
    [
      'a cancellation',
      { status: 'unfulfilled' },
      says.cancel,
      /Would have gone on to cancel \$[\d.]+ on order \w+, with no/,
    ],
    ['an address', { status: 'unfulfilled' }, says.address, /to change the address on order \w+ \(.*Birch/],
    ['a return', {}, says.return, /to open a return on order \w+ \(1 × /],
    ['a refund', {}, says.claim, /to refund \$24\.00 on order \w+ \(1 × /],
    ['a large refund', { price: 25_000 }, says.claim, /asked a supervisor to refund .* over the small limit/],
    ['a question', {}, says.broken, /Would have replied: .*\?/],
    ['a handover', { status: 'shipped' }, says.address, /Would have handed over: The order has shipped/],
    ['what no flow takes', {}, () => 'Do you sell gift cards?', /Would have handed over: No flow/],
    ['an alarm', {}, () => says.person, /asks for a person/],
  ] as const)('records %s, and neither writes nor replies', async (_, purchase, text, summary) => {
    await use(every('shadow'));
    const order = store.sell(purchase);
    const ticket = await api.ask(order, text(order));
    expect(ticket).toMatchObject({
      status: 'escalated',
      replies: [],
      handover: { summary: expect.stringMatching(summary) },
    });
    await receiver.accepted(ticket.id, 'ticket.escalated');
    expect([
      store.keysSent(order),
      await api.approvals(ticket.id),
      receiver.posts(ticket.id, 'ticket.replied'),
    ]).toEqual([[], [], []]);
  });

  test('a live flow answers its own request, and says nothing of the one in shadow', async () => {
    await use({ modes: { cancel: 'shadow' } });
    const shipped = store.sell({ status: 'shipped' });
    const open = store.sell({ status: 'unfulfilled', email: shipped.email });
    const { status, replies } = await api.ask(open, `${says.tracking(shipped)} ${says.cancel(open)}`);
    expect([status, replies.length, store.keysSent(open)]).toEqual(['escalated', 1, []]);
    expect(replies[0].body).toContain(shipped.shipments[0]!.trackingNumber);
    expect(replies[0].body).not.toContain(open.id);
  });

  test('a request that a flow in shadow passes to a live one stays in shadow', async () => {
    await use({ modes: { refund: 'shadow' } });
    const order = store.sell({ status: 'unfulfilled' });
    const { routes, replies } = await api.ask(order, `I want a refund for order ${order.id}.`);
    expect([routes, replies, store.keysSent(order)]).toEqual([['refund', 'cancel'], [], []]);
  });

  test.each([
    ['an answer that calls for a write', 'A refund, please.', /Would have gone on to refund \$24\.00/],
    ['a change of mind', 'Never mind, forget it.', /Would have replied/],
    ['no answer', 'Hello? Is anybody there?', /Shadow mode/],
  ])('a request that was waiting when its flow went into shadow says nothing to %s', async (_, body, summary) => {
    const order = store.sell();
    const { id, status } = await api.ask(order, says.broken(order));
    expect(status).toBe('waiting_customer');
    await use(every('shadow'));
    const ticket = await api.answer(id, body);
    expect([ticket.status, ticket.replies.length, store.keysSent(order)]).toEqual(['escalated', 1, []]);
    expect(ticket.handover.summary).toMatch(summary);
  });

  test('stops a write that was approved after its flow went into shadow', async () => {
    const order = store.sell({ price: 25_000 });
    const { id } = await api.ask(order, says.claim(order));
    await use(every('shadow'));
    await api.decide((await api.approvals(id))[0], 'approve');
    const { status, replies } = await api.settled(id);
    expect([status, replies.length, store.keysSent(order)]).toEqual(['escalated', 1, []]);
  });
});

describe('the other modes', () => {
  test('off hands the request to a person, and tells the customer so', async () => {
    await use({ modes: { cancel: 'off' } });
    const order = store.sell({ status: 'unfulfilled' });
    const { handover, replies } = await api.ask(order, says.cancel(order));
    expect([handover.reasons, replies.length, store.keysSent(order)]).toEqual([['switched_off'], 1, []]);
  });

  test('off says nothing when no flow is live', async () => {
    await use({ modes: { ...every('shadow').modes, agent: 'off' } });
    expect(await api.ask(store.sell(), 'Do you sell gift cards?')).toMatchObject({ status: 'escalated', replies: [] });
  });

  test('approve_all asks about a write that the limits would allow', async () => {
    await use({ modes: { claim: 'approve_all' } });
    const order = store.sell();
    const { id } = await api.ask(order, says.claim(order));
    const [approval] = await api.approvals(id);
    expect([approval.reasons, order.refunds]).toEqual([['approve_all'], []]);
    await api.decide(approval, 'approve');
    expect([(await api.settled(id)).status, order.refunds.length]).toEqual(['resolved', 1]);
  });
});

describe('pausing writes', () => {
  test('holds them past their deadline, lets answers through, and then makes each once', async () => {
    const database = product.running.app.get(Database);
    await use({ deadlines: { workMinutes: 0.05 } });
    await pauseWrites(database, 'tests');
    const [order, shipped] = [store.sell(), store.sell({ status: 'shipped' })];
    const id = await api.open(order, says.claim(order));
    expect((await api.ask(shipped, says.tracking(shipped))).status).toBe('resolved');
    const overdue = () => product.sql('SELECT FROM tickets WHERE external_id = $1 AND wake_at < now()', [id]);
    await until(overdue, ({ length }) => length === 1);
    // Long enough for a sweep to have seen it.
    await sleep(1500);
    expect([(await api.ticket(id)).status, store.keysSent(order)]).toEqual(['processing', []]);

    await resumeWrites(database, 'tests');
    expect([(await api.settled(id)).status, order.refunds.length]).toEqual(['resolved', 1]);
  });
});

describe('a saved policy', () => {
  test('holds from the next turn, and every step records its version', async () => {
    const version = await use({ limits: { small: { USD: 10 } } });
    const order = store.sell();
    const { id, status } = await api.ask(order, says.claim(order));
    const steps = (await api.log(id)).filter(({ kind }) => kind === 'step');
    expect([status, [...new Set(steps.map(({ policy }) => policy))]]).toEqual(['waiting_approval', [`${version}`]]);
  });

  test('holds for a new ticket whose first turn it overtakes', async () => {
    await use({});
    const [order, held] = [store.sell(), stall()];
    store.next('read', order, held.fault);
    const id = await api.open(order, says.claim(order));
    await held.reached();
    await use({ limits: { small: { USD: 10 } } });
    held.release();
    expect([(await api.settled(id)).status, order.refunds]).toEqual(['waiting_approval', []]);
  });

  test('is refused if it is invalid, or if somebody saved another first', async () => {
    const version = await policies().savedVersion();
    await expect(policies().save(version, draft({ days: { returns: -1 } }))).rejects.toThrow('days.returns');
    expect(await policies().save(version - 1, draft({}))).toBeUndefined();
    expect(await policies().savedVersion()).toBe(version);
  });

  test('gives way to POLICY_FILE', async () => {
    const other = new Product();
    await other.install({}, { days: { returns: 14 } });
    const theirs = other.running.app.get(Policies);
    await theirs.save(0, draft({ days: { returns: 60 } }));
    const inForce = await theirs.inForce().finally(() => other.uninstall());
    expect(inForce).toMatchObject({ version: expect.stringMatching(/^file-/), days: { returns: 14 } });
  });
});
