import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { MOST_MESSAGES } from '../../services/gateway/intake';
import { KEYS, says, ticketFrom } from '../support/api-client';
import { openShop, Product, type Shop } from '../support/product';
import { healthy } from '../support/store-faults';
import { times, until } from '../support/until';

let { store, product, api, close } = {} as Shop;

beforeAll(async () => ({ store, product, api, close } = await openShop()));
afterAll(() => close());

test('a ticket takes only so many messages from its customer, and always one from staff', async () => {
  const { id } = await api.ask(store.sell(), says.person);
  const post = (author: string, messageId: string = randomUUID()) =>
    api.platform(`POST /v1/tickets/${id}/messages`, { id: messageId, author, body: 'Hello?' });
  for (let sent = 0; sent < MOST_MESSAGES; sent++) await post('customer', `${sent}`);
  expect(await post('customer')).toMatchObject({ status: 422, body: { detail: expect.stringContaining('at most') } });
  expect(await post('customer', '0')).toMatchObject({ status: 202, body: { duplicate: true } });
  expect(await post('staff')).toMatchObject({ status: 202 });
});

test('a body nested a hundred thousand deep is refused', async () => {
  const nested = '['.repeat(100_000) + ']'.repeat(100_000);
  const answer = await api.platform('POST /v1/tickets', `{"id":"a","customer":{"email":"a@b.c"},"body":${nested}}`);
  expect(answer).toMatchObject({ status: 400, body: { detail: expect.stringContaining('nested') } });
});

test('large tickets are worked off beside small ones', async () => {
  const quoted = `\n\nOn Monday, the shop wrote:\n${'> Thank you for your order.\n'.repeat(10_000)}`;
  const orders = times(12, () => store.sell({ status: 'shipped' }));
  const tickets = orders.map((order, index) => api.ask(order, says.tracking(order) + (index % 4 ? quoted : '')));
  expect((await Promise.all(tickets)).map(({ status }) => status)).toEqual(times(12, () => 'resolved'));
});

test.each([
  ['announced', { 'content-length': 2_000_000 }, '{'],
  ['unannounced', {}, ' '.repeat(2_000_000)],
])('hanging uploads of %s length shut out only large bodies, and only while they last', async (_, length, start) => {
  const headers = { 'content-type': 'application/json', ...length };
  const uploads = times(17, () => request(`${api.url}/v1/tickets`, { method: 'POST', headers }).on('error', () => {}));
  for (const upload of uploads) upload.write(start);
  await Promise.all(uploads.map((upload) => once(upload, 'socket')));
  const large = () =>
    api.platform('POST /v1/tickets', ticketFrom(`${randomUUID()}@example.com`, 'word '.repeat(14_000)));

  await until(large, ({ status }) => status === 503);
  const order = store.sell({ status: 'shipped' });
  expect((await api.ask(order, says.tracking(order))).status).toBe('resolved');
  for (const upload of uploads) upload.destroy();
  await until(large, ({ status }) => status === 202);
});

test('a crowd of small bodies of unannounced length is taken', async () => {
  const headers = { authorization: `Bearer ${KEYS.INGEST_KEY}`, 'content-type': 'application/json' };
  const uploads = times(200, () => request(`${api.url}/v1/tickets`, { method: 'POST', headers }));
  const answers = uploads.map(async (upload) => (await once(upload, 'response'))[0].resume().statusCode);
  const ticket = JSON.stringify(ticketFrom('slow@example.com', says.person));
  await Promise.all(uploads.map((upload) => new Promise((written) => upload.write(ticket, written))));
  for (const upload of uploads) upload.end();
  expect(new Set(await Promise.all(answers))).toEqual(new Set([202]));
});

test('a platform that pushes too fast is told when to come back', async () => {
  const strict = new Product();
  await strict.install({ ...KEYS, PUSHES_PER_SECOND: '1' });
  const push = () =>
    fetch(`${strict.api.url}/v1/tickets`, {
      method: 'POST',
      headers: { authorization: `Bearer ${KEYS.INGEST_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify(ticketFrom('demo@example.com', 'Where is my order 1001?')),
    });
  const refused = await until(push, ({ status }) => status === 429).finally(() => strict.uninstall());
  expect(refused.headers.get('retry-after')).toBe('1');
});

test('a dead store is left alone, holds up no other work, and its tickets go on when it is back', async () => {
  let calls = 0;
  const orders = times(20, () => store.sell({ status: 'shipped' }));
  for (const order of orders) store.every('read', order, () => (calls++, { status: 503 }));
  const ids = await Promise.all(orders.map((order) => api.open(order, says.tracking(order))));
  const waiting = () => product.sql(`SELECT FROM outbox WHERE error LIKE '% is down'`);
  await until(waiting, ({ length }) => length === orders.length);
  expect(calls).toBeLessThan(orders.length * 5);
  expect((await api.ask(store.sell(), says.person)).status).toBe('escalated');

  for (const order of orders) store.every('read', order, healthy);
  for (const id of ids) expect((await api.settled(id)).status).toBe('resolved');
});
