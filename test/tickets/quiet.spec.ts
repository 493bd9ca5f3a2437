import { isQuiet } from '../../libs/engine/sql/sweep';
import { Database } from '../../libs/platform/database';
import { says } from '../support/api-client';
import { openShop, type Shop } from '../support/product';
import { until } from '../support/until';

let { store, product, api, close } = {} as Shop;
const quiet = () => isQuiet(product.running.app.get(Database));

beforeAll(async () => {
  ({ store, product, api, close } = await openShop());
  const order = store.sell();
  await api.reaches(await api.open(order, says.broken(order)), 'waiting_customer');
});
afterAll(() => close());

// A question that the customer has days to answer keeps no process awake.
beforeEach(() => until(quiet));

test.each(['tickets', 'requests'])('a deadline that is near in %s keeps the sweeps going', async (table) => {
  await product.sql(`UPDATE ${table} SET wake_at = now() + interval '9 seconds'`);
  expect(await quiet()).toBe(false);
  await product.sql(`UPDATE ${table} SET wake_at = NULL`);
});

test('so does a message that waits, unless it is parked', async () => {
  await product.sql(`INSERT INTO outbox (ticket_id, topic, body) SELECT id, 'router', '{}' FROM tickets`);
  expect(await quiet()).toBe(true);
  await product.sql(`UPDATE outbox SET due_at = now() + interval '1 hour'`);
  expect(await quiet()).toBe(false);
});
