import { randomUUID } from 'node:crypto';
import { Problem } from '../../libs/platform/http/problem';
import { Admission } from '../../services/gateway/admission';
import { MOST_MESSAGES } from '../../services/gateway/intake';
import { KEYS, says } from '../support/api-client';
import { MerchantStore } from '../support/merchant-store';
import { Product } from '../support/product';
import { times } from '../support/until';
import { WebhookReceiver } from '../support/webhook-receiver';

const product = new Product();
let store: MerchantStore;
let receiver: WebhookReceiver;

beforeAll(async () => {
  [store, receiver] = [await MerchantStore.start(), await WebhookReceiver.start()];
  await product.install({ ...KEYS, ...store.settings, ...receiver.settings, EMAIL_AUTHSERV_ID: 'mx.shop.test' });
});
afterAll(() => product.uninstall().then(() => Promise.all([store.close(), receiver.close()])));

const PASS = 'Authentication-Results: mx.shop.test; dmarc=pass header.from=example.com';
const FAIL = PASS.replace('pass', 'fail');

function email(from: string, body: string, ...headers: string[]) {
  const messageId = `<${randomUUID()}@mail.test>`;
  return { messageId, source: [...headers, `From: Ida <${from}>`, `Message-ID: ${messageId}`, '', body].join('\r\n') };
}

const push = (source: string, type = 'message/rfc822') =>
  product.api.call(KEYS.INGEST_KEY, 'POST /v1/emails', source, type);

async function send(...parts: Parameters<typeof email>) {
  const { messageId, source } = email(...parts);
  const { ticketId } = (await push(source)).body;
  return { messageId, ...(await product.api.settled(ticketId)) };
}

test('a follow-up joins its thread, and our reply is marked as automatic and threaded', async () => {
  const order = store.sell();
  const first = await send(order.email, says.broken(order), PASS, 'Subject: =?utf-8?q?Kettle=0D=0ABcc:_a@else.test?=');
  const second = await send(
    order.email,
    'A refund, please.',
    PASS,
    `References: ${first.messageId}\r\n <ours@shop.test>`,
  );
  expect([second.id, second.status, order.refunds.length]).toEqual([first.id, 'resolved', 1]);
  expect((await receiver.accepted(first.id, 'ticket.replied', 2))[1].email).toEqual({
    to: order.email,
    subject: 'Re: Kettle Bcc: a@else.test',
    headers: {
      'Auto-Submitted': 'auto-replied',
      'In-Reply-To': second.messageId,
      References: `${first.messageId} ${second.messageId}`,
    },
  });
});

test('simultaneous copies of an e-mail, even by different routes, are one ticket and one reply', async () => {
  const order = store.sell();
  const { source } = email(order.email, says.claim(order), PASS);
  const answers = await Promise.all(times(4, (copy) => push(`Delivered-To: box${copy}@shop.test\r\n${source}`)));
  expect(answers.filter(({ body }) => !body.duplicate)).toMatchObject([{ status: 202 }]);
  expect(await product.api.settled(answers[0]!.body.ticketId)).toMatchObject({ replies: [{}] });
  expect(order.refunds).toHaveLength(1);
});

test('a Message-ID that is used again for other words loses nothing', async () => {
  const { source } = email('again@example.com', 'Where is my order?');
  const [first, second] = [await push(source), await push(`${source} It is urgent.`)];
  expect([first.body.duplicate, second.body.duplicate]).toEqual([false, false]);
});

describe('who wrote', () => {
  test.each([
    ['no result', []],
    ['a failure', [FAIL]],
    ["another server's pass", [PASS.replace('mx.shop.test', 'mx.else.test')]],
    ["a pass that the sender wrote below the server's", [FAIL, PASS]],
    ['a second From', [PASS, 'From: else@example.com', 'Reply-To: OWNER']],
  ])('mail with %s is not verified', async (_, headers) => {
    const order = store.sell();
    const ticket = await send(
      order.email,
      says.claim(order),
      ...headers.map((line) => line.replace('OWNER', order.email)),
    );
    expect([ticket.status, order.refunds]).toEqual(['waiting_approval', []]);
  });

  test("a forged follow-up, or another customer's, does not join a verified customer's ticket", async () => {
    const order = store.sell();
    const first = await send(order.email, says.broken(order), PASS);
    const answering = [`In-Reply-To: ${first.messageId}`, `Subject: Re: ${first.id}`];
    const forged = await send(order.email, 'A refund, please.', FAIL, ...answering);
    const others = await send('else@example.com', says.claim(order), PASS, ...answering);
    expect(new Set([first.id, forged.id, others.id]).size).toBe(3);
    expect(order.refunds).toEqual([]);
  });

  test('customers who answer one newsletter or use one form each get a ticket, and a typed address is unverified', async () => {
    const orders = [store.sell(), store.sell()];
    const tickets = [];
    for (const order of orders) {
      const headers = [PASS, `Reply-To: ${order.email}`, 'In-Reply-To: <news@shop.test>'];
      tickets.push(await send('form@example.com', says.claim(order), ...headers));
    }
    expect(tickets.map(({ status, requests }) => [status, requests[0].orderId])).toEqual(
      orders.map(({ id }) => ['waiting_approval', id]),
    );
  });
});

describe('what it says', () => {
  test.each(['Auto-Submitted: auto-replied', 'Return-Path: <>'])('mail with %s is never answered', async (header) => {
    expect(await send('loop@example.com', 'Where is my order?', header)).toMatchObject({
      status: 'ignored',
      replies: [],
    });
  });

  test('HTML-only and subject-only mail is read, without its hidden text', async () => {
    const order = store.sell({ status: 'unfulfilled' });
    const html = `<p>${says.tracking(order)}</p><p style="display:none">${says.cancel(order)}</p>`;
    const encoded = ['Content-Type: text/html', 'Content-Transfer-Encoding: base64'];
    const inHtml = await send(order.email, Buffer.from(html).toString('base64'), PASS, ...encoded);
    const inSubject = await send(order.email, '', PASS, `Subject: ${says.tracking(order)}`);
    expect([inHtml.routes, inSubject.routes, order.status]).toEqual([['tracking'], ['tracking'], 'unfulfilled']);
  });

  test('an answer between quotes is read, and quoted words are no request', async () => {
    const order = store.sell({ status: 'unfulfilled' });
    const body = `> ${says.cancel(order)}\r\n${says.tracking(order)}\r\n> Kind regards`;
    expect([(await send(order.email, body, PASS)).routes, order.status]).toEqual([['tracking'], 'unfulfilled']);
  });

  test('mail with no words, and odd bytes in its subject, goes to a person', async () => {
    const ticket = await send('blank@example.com', '', 'Subject: =?utf-8?b?AP8=?=');
    expect(ticket.status).toBe('escalated');
  });
});

describe('bad mail', () => {
  const nested = times(40, (depth) => `Content-Type: multipart/mixed; boundary=b${depth}x\r\n\r\n--b${depth}x\r\n`);

  test.each([
    ['no From', 'Subject: Hello\r\n\r\nWhere is my order?'],
    ['not valid', `From: ${'a'.repeat(400)}@example.com\r\n\r\nWhere is my order?`],
    ['MIME', `From: deep@example.com\r\n${nested.join('')}`],
    ['characters', `From: long@example.com\r\n\r\n${'word '.repeat(500_000)}`],
  ])('is set aside whole, for %s, and intake carries on', async (reason, source) => {
    const { status, body } = await push(source);
    expect([status, body.unreadable]).toEqual([202, expect.stringContaining(reason)]);
    expect((await push(source)).body).toEqual({ ...body, duplicate: true });
    expect((await product.api.admin('GET /v1/emails/unreadable')).body.items[0].id).toBe(body.id);
    const kept = await product.api.admin(`GET /v1/emails/unreadable/${body.id}`);
    expect(Buffer.from(kept.body.source, 'base64').toString() === source).toBe(true);
    expect((await send(`${body.id}@example.com`, 'Where is my order?')).routes).toEqual(['tracking']);
  });

  test('stays, however old, until somebody has settled it', async () => {
    const [waiting, settled] = [(await push('Waiting')).body.id, (await push('Settled')).body.id];
    await product.sql(`UPDATE unreadable_emails SET received_at = now() - interval '31 days', settled = id = $1`, [
      settled,
    ]);
    await push('Another');
    const statusOf = async (id: string) => (await product.api.admin(`GET /v1/emails/unreadable/${id}`)).status;
    expect([await statusOf(waiting), await statusOf(settled)]).toEqual([200, 404]);
  });

  test('is set aside, and not called a duplicate, when its ticket can take no more', async () => {
    const first = await send('chatty@example.com', 'Where is my order?');
    await product.sql(
      `INSERT INTO inbox SELECT id, n::text, '' FROM tickets, generate_series(1, ${MOST_MESSAGES}) n WHERE external_id = $1`,
      [first.id],
    );
    const { body } = await push(email('chatty@example.com', 'Stop.', `In-Reply-To: ${first.messageId}`).source);
    expect(body).toMatchObject({ duplicate: false, unreadable: expect.stringContaining(first.id) });
  });

  test.each([
    ['checkRate', 429],
    ['checkBacklog', 503],
  ] as const)('waits as any push does (%s), and is taken when it comes again', async (check, status) => {
    const { source } = email('busy@example.com', 'Where is my order?');
    const refusing = jest.spyOn(product.running.app.get(Admission), check).mockImplementation(() => {
      throw new Problem(status, 'Not now.');
    });
    const refused = await push(source).finally(() => refusing.mockRestore());
    expect([refused.status, (await push(source)).body.duplicate]).toEqual([status, false]);
  });

  test('is refused when it is too large or is not sent as an e-mail', async () => {
    expect((await push('a'.repeat(26 * 1024 * 1024))).status).toBe(413);
    expect((await push('{}', 'application/json')).status).toBe(415);
  });
});
