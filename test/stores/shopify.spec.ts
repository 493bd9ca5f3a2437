import { AdminApi } from '../../libs/connectors/shopify/admin-api';
import { NotSent, StoreRefusal } from '../../libs/connectors/store';
import { readSettings } from '../../libs/platform/settings';
import { serve } from '../support/loopback';
import { HOME } from '../support/orders';
import { throttle } from '../support/shopify-stand-in';
import { daysAgo, type Purchase, type Sale } from '../support/shopify/sale';
import { connectShopify, type ConnectedShopify } from '../support/shopify/shop';
import { failWith } from '../support/store-faults';

let { shop, store, read, write, close } = {} as ConnectedShopify;

beforeAll(async () => void ({ shop, store, read, write, close } = await connectShopify()));
afterAll(() => close());

const unfulfilled = (purchase?: Purchase) => shop.sell({ status: 'unfulfilled', ...purchase });
const cups = (count: number) => Array.from({ length: count }, (_, index) => ({ name: `Cup ${index}`, price: 100 }));

describe('finding orders', () => {
  test('only an exact address counts, in any case', async () => {
    const mine = shop.sell({ email: 'Ann@example.org' });
    shop.sell({ email: 'joann@example.org' });
    expect((await store.ordersOf('ann@example.org')).orders.map(({ id }) => id)).toEqual([mine.id]);
  });

  test("a customer's text stays one value of the search", async () => {
    const sale = shop.sell({ email: '"a\\" OR (b:*"@example.org' });
    expect((await store.ordersOf(sale.email)).orders).toHaveLength(1);
    const search = shop.exchanges.findLast(({ name }) => name === 'Search')!;
    expect(search.variables.search).toBe(String.raw`email:"\"a\\\" OR (b:*\"@example.org"`);
  });

  test('orders and their lines are read past the first page', async () => {
    for (let count = 0; count < 30; count++) shop.sell({ email: 'regular@example.org' });
    expect((await store.ordersOf('regular@example.org')).orders).toHaveLength(30);
    expect((await read(unfulfilled({ goods: cups(75) }))).items).toHaveLength(75);
  });

  test('a name with letters is found, and one that two orders share is neither read nor written', async () => {
    const [first, second] = [unfulfilled(), unfulfilled()];
    first.name = 'EU-88';
    expect(await store.order('EU-88')).toMatchObject({ id: 'EU-88', email: first.email });
    first.name = second.name;
    expect(await store.order(second.id)).toBeUndefined();
    await expect(write('cancel_order', second)).rejects.toBeInstanceOf(StoreRefusal);
  });

  test('a tagged product is final sale', async () => {
    const goods = [{ name: 'Scarf', price: 900, tags: ['Final-Sale'] }, ...cups(1)];
    expect((await read(shop.sell({ goods }))).items.map(({ finalSale }) => finalSale)).toEqual([true, false]);
  });
});

test('each parcel keeps its own number, contents and events, and a late scan does not undo a delivery', async () => {
  const sale = unfulfilled({ goods: cups(2) });
  const [first, second] = [sale.ship([sale.lines[0]!], 'DELIVERED'), sale.ship([sale.lines[1]!], 'IN_TRANSIT')];
  first.events.push({ status: 'IN_TRANSIT', happenedAt: daysAgo(1), message: 'Reported late' });
  second.events.push({ status: 'CONFIRMED', happenedAt: daysAgo(3), message: 'Reported late' });
  const lastEvent = { description: 'Scanned at the depot' };
  expect(await read(sale)).toMatchObject({
    status: 'shipped',
    shipments: [
      { trackingNumber: first.trackingNumber, status: 'delivered', lastEvent, items: [{ id: sale.lines[0]!.id }] },
      { trackingNumber: second.trackingNumber, status: 'in_transit', lastEvent, items: [{ id: sale.lines[1]!.id }] },
    ],
  });
});

test.each<[string, Purchase, (sale: Sale) => unknown, string]>([
  ['is being packed', { status: 'unfulfilled' }, (sale) => (sale.warehouse.status = 'IN_PROGRESS'), 'change_address'],
  [
    'is with a fulfilment service',
    { status: 'unfulfilled' },
    (sale) => (sale.warehouse.requestStatus = 'SUBMITTED'),
    'cancel_order',
  ],
  ['is not paid in full', {}, (sale) => sale.payments[0]!.amount--, 'refund'],
  ['had an item removed', {}, (sale) => sale.pay([], [{ line: sale.lines[0]!, quantity: 1 }]), 'refund'],
  ['has a return with a fee', {}, (sale) => (sale.receiveReturn().restockingFee = true), 'refund'],
  ['has a return that staff closed unpaid', {}, (sale) => (sale.receiveReturn().status = 'CLOSED'), 'refund'],
  ['is partly sent', { goods: cups(2) }, (sale) => sale.parcels[0]!.units.pop(), 'refund'],
  [
    'has a parcel too large to read',
    {},
    (sale) => sale.ship(Array(51).fill(sale.lines[0]), 'DELIVERED'),
    'open_return',
  ],
])('an order that %s declares what cannot be done', async (_, purchase, change, tool) => {
  const sale = shop.sell(purchase);
  expect((await read(sale)).unsupported).not.toContain(tool);
  change(sale);
  expect((await read(sale)).unsupported).toContain(tool);
});

test('a new address keeps the telephone number, and an address that Shopify refuses changes nothing', async () => {
  const sale = unfulfilled();
  const refused = write('change_address', sale, { address: { ...HOME, postalCode: '' } });
  await expect(refused).rejects.toThrow(new StoreRefusal('Shopify refused zip', false));
  expect(await write('change_address', sale, { address: HOME })).toMatchObject({ address: HOME });
  expect(sale.address).toMatchObject({ firstName: 'Noor', lastName: 'Haddad', phone: '+19375550142' });
});

describe("Shopify's faults", () => {
  test('throttling inside an HTTP 200 is waited out, for a write with no key too', async () => {
    const sale = unfulfilled();
    shop.next('Search', throttle());
    shop.next('Cancel', throttle(), throttle());
    expect(await write('cancel_order', sale)).toMatchObject({ status: 'cancelled' });
  });

  test.each([
    ['a long throttle', throttle(20_000)],
    ['429', failWith(429, { 'retry-after': '20' })],
  ])('after %s the write is known not to have run, and comes back when Shopify says', async (_, fault) => {
    shop.next('Cancel', fault);
    const error = await write('cancel_order', unfulfilled()).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(NotSent);
    expect(error).toMatchObject({ afterMs: 20_000 });
  });

  test.each([
    ['Cancel', failWith(500)],
    ['Cancel', () => ({ status: 200, body: { errors: [{ message: 'Internal error' }] } })],
    ['ReadJob', throttle(20_000)],
  ])('a failure of %s leaves it open whether the write ran', async (operation, fault) => {
    shop.next(operation, fault);
    const error = await write('cancel_order', unfulfilled()).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    expect(error instanceof NotSent || error instanceof StoreRefusal).toBe(false);
  });

  test('a write that is held back during an outage is known not to have run', async () => {
    let reached = 0;
    const down = await serve(() => (reached++, { status: 503 }));
    const api = new AdminApi(readSettings({ SHOPIFY_URL: down.url, SHOPIFY_TOKEN: 'token' }));
    let notSent = 0;
    for (let calls = 0; calls < 40; calls++)
      await api.mutate('mutation Cancel', {}).catch((error) => (notSent += Number(error instanceof NotSent)));
    await Promise.all([api.close(), down.close()]);
    expect(notSent).toBeGreaterThan(0);
    expect(notSent).toBe(40 - reached);
  });

  test('an expired token is replaced once for all the calls that met it', async () => {
    const sale = shop.sell();
    await read(sale);
    const before = shop.grants;
    shop.expireTokens();
    await Promise.all([read(sale), read(sale), read(sale)]);
    expect(shop.grants).toBe(before + 1);
  });
});

test.each([
  ['SHOPIFY_URL', { SHOPIFY_URL: 'https://shop.example.com', SHOPIFY_TOKEN: 't' }],
  ['SHOPIFY_URL', { SHOPIFY_TOKEN: 't' }],
  ['SHOPIFY_URL', { SHOPIFY_URL: 'https://a.myshopify.com', SHOPIFY_TOKEN: 't', STORE_URL: 'https://example.com' }],
  ['SHOPIFY_CLIENT_SECRET', { SHOPIFY_URL: 'https://a.myshopify.com', SHOPIFY_CLIENT_ID: 'id' }],
])('a start is refused for %s with %j', (name, environment) => {
  expect(() => readSettings(environment)).toThrow(new RegExp(`^${name}: `));
});
