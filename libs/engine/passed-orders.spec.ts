import { passedOrders, passOrdersOn } from './passed-orders';

const AT = 1_000_000;
const ORDERS = [{ id: '1001' }];

async function opening({ ledger = [] as object[], orders = Promise.resolve(ORDERS) } = {}) {
  const body: any = { run: 1, event: { type: 'opened' } };
  await passOrdersOn({
    file: { ledger, lastPosition: 3 },
    changes: { outgoing: [{ body }] },
    orders,
    ordersSince: AT,
  } as any);
  return body;
}

const seenBy = (body: any, lastPosition: number, now: number) => passedOrders(body, { lastPosition } as any, now);

test("a flow uses the router's answer from the store while it is fresh", async () => {
  expect(seenBy(await opening({ ledger: [{ status: 'done' }] }), 3, AT + 900)).toMatchObject({
    orders: ORDERS,
    at: AT,
  });
});

test.each([
  ['after a second', 3, AT + 1001],
  ['when the clocks disagree', 3, AT - 1001],
  ['after a write for the same customer', 4, AT],
])('it asks again %s', async (_, lastPosition, now) => {
  expect(seenBy(await opening(), lastPosition, now)).toBeUndefined();
});

test.each(['pending', 'unknown'])('nothing is passed on while a write is %s', async (status) => {
  expect((await opening({ ledger: [{ status }] })).passed).toBeUndefined();
});

test('nothing is passed on from a failed read or a long list', async () => {
  expect((await opening({ orders: Promise.reject(new Error('down')) })).passed).toBeUndefined();
  expect((await opening({ orders: Promise.resolve(Array(21).fill(ORDERS[0])) })).passed).toBeUndefined();
});
