import { randomUUID } from 'node:crypto';
import { stripExpired } from '../../libs/data-care/retention';
import type { Order } from '../../libs/domain/order';
import { Database } from '../../libs/platform/database';
import { Problem } from '../../libs/platform/http/problem';
import { Admission } from '../../services/gateway/admission';
import { QUESTION } from '../agent/agent-shop';
import { shell } from '../cli/shell';
import { pendingApproval, signedIn, type Visitor } from '../console/visitor';
import { KEYS, says, ticketFrom } from '../support/api-client';
import { MerchantStore } from '../support/merchant-store';
import { Product } from '../support/product';
import { gives, held, ScriptedModel, uses } from '../support/scripted-model';
import { answerWrongly, stall } from '../support/store-faults';
import { until } from '../support/until';
import { WebhookReceiver } from '../support/webhook-receiver';
import { columnsHolding } from './contents';

const product = new Product();
let store: MerchantStore;
let model: ScriptedModel;
let receiver: WebhookReceiver;
let supervisor: Visitor;

beforeAll(async () => {
  [store, model, receiver] = await Promise.all([MerchantStore.start(), ScriptedModel.start(), WebhookReceiver.start()]);
  const settings = {
    ...KEYS,
    ...store.settings,
    ...model.settings,
    ...receiver.settings,
    EMAIL_AUTHSERV_ID: 'mx.shop.test',
  };
  await product.install(settings, { routing: { sampleShare: 1 } });
  supervisor = await signedIn(product.api, 'supervisor', { approvalLimit: null });
});
afterAll(() => product.uninstall().then(() => Promise.all([store.close(), model.close(), receiver.close()])));

const sql = (text: string, values?: unknown[]) => product.sql(text, values);
const holding = (...words: string[]) => columnsHolding(sql, ...words);
const erase = ({ email }: { email: string }) => product.api.admin('POST /v1/erasures', { email });
const mail = async (source: string) =>
  (await product.api.call(KEYS.INGEST_KEY, 'POST /v1/emails', source, 'message/rfc822')).body;
const idle = () =>
  until(async () => (await sql('SELECT FROM outbox WHERE due_at IS NOT NULL AND attempts = 0')).length === 0);

async function erased(customer: { email: string }) {
  await idle();
  const { status, body } = await erase(customer);
  expect(status).toBe(200);
  return body;
}

describe('an erased customer', () => {
  // Everything that is hers holds this.
  const MARK = 'qzx';
  const customer = { email: 'ida.qzxmail@example.com', name: 'Ida Qzxname', verified: true };
  const pushed: ReturnType<typeof ticketFrom>[] = [];
  const letter = [
    'Authentication-Results: mx.shop.test; dmarc=pass header.from=example.com',
    `From: ${customer.name} <${customer.email}>`,
    'Message-ID: <qzxid@mail.test>',
    'Subject: Qzxsubject',
    '',
    'I want to speak to a human, please. Qzxletter',
  ].join('\r\n');
  let orders: Order[];
  let waiting: { id: string };
  let heldBefore: string[];
  let auditBefore: string[][];
  let outcome: object;

  function sell(purchase: Parameters<MerchantStore['sell']>[0] = {}) {
    const order = store.sell({ ...purchase, email: customer.email });
    Object.assign(order.address, { name: 'Ida Qzxrecipient', line1: '7 Qzxhome Lane' });
    return order;
  }

  async function ask(body: string) {
    pushed.push({ id: randomUUID(), customer, body });
    return product.api.settled(await product.api.push(pushed.at(-1)!));
  }

  async function audit(): Promise<string[][]> {
    const today = new Date().toISOString().slice(0, 10);
    const csv: string = await supervisor.do('exportAudit', { query: { from: today, to: today } });
    return csv.split('\r\n').map((line) => line.split(','));
  }

  beforeAll(async () => {
    const { api } = product;
    const unfulfilled = { status: 'unfulfilled' } as const;
    orders = [sell({ price: 15_000 }), sell({ ...unfulfilled, price: 90_000 }), sell(unfulfilled), sell(), sell()];
    const [dear, moved, cancelled, returned, unpaid] = orders as [Order, Order, Order, Order, Order];
    for (const words of [says.claim(dear), says.address(moved).replace('Birch', 'Qzxstreet')]) {
      const [approval] = await api.approvals((await ask(words)).id);
      expect((await supervisor.decide(approval, 'approve', { note: 'Qzxnote rang us' })).status).toBe(200);
      expect(await api.settled(approval.ticketId)).toMatchObject({ status: 'resolved' });
    }
    await ask(says.cancel(cancelled));
    await ask(says.return(returned));
    waiting = await ask(says.claim(unpaid));

    const agent = [uses('find_orders'), uses('finish', { text: 'Gladly, qzxanswer.' })];
    model.play('Qzxquestion', { agent, notes: [gives({ notes: [{ kind: 'preference', text: 'Likes qzxmemory.' }] })] });
    await ask(`${QUESTION} Qzxquestion`);

    const { ticketId } = await mail(letter);
    await api.settled(ticketId);
    receiver.refuse(ticketId, () => ({ status: 503 }));
    await api.write(ticketId, 'staff', 'Qzxstaff wrote this.');
    const id = await supervisor.find(ticketId);
    await supervisor.do('reply', { id, body: { id: randomUUID(), body: 'Dear Qzxreply' } });
    await sql(`INSERT INTO sandbox_writes VALUES ('key', $1, '{}')`, [customer.email]);
    await mail(`Sender: ${customer.email.toUpperCase()}\r\n\r\nQzxunreadable`);
    await api.ask(store.sell({ email: 'bystander@example.com' }), 'Where is my order?');

    await idle();
    // Summaries are made in the background.
    heldBefore = await until(
      () => holding(MARK),
      (columns) => columns.includes('ticket_summaries.terms'),
    );
    auditBefore = await audit();
    outcome = await erased({ email: customer.email.toUpperCase() });
  });

  test('was in all these places, and is now in no column of any table', async () => {
    expect(heldBefore).toEqual(
      expect.arrayContaining(
        `approvals.note approvals.proposal customer_memory.email customer_memory.notes emails.message_id emails.sender
         emails.subject log.entries model_calls.answer outbox.body requests.run routing_labels.text
         ticket_summaries.sender
         ticket_summaries.terms tickets.customer tickets.run tickets.sender tool_calls.intent tool_calls.result
         tool_calls.sender unreadable_emails.source`.split(/\s+/),
      ),
    );
    expect(outcome).toEqual({ tickets: 7, stopped: [waiting.id] });
    expect(await holding(MARK, 'Toledo', '43604', 'arrived broken')).toEqual([]);
  });

  test("leaves other customers' data alone", async () => {
    expect(await holding('bystander')).toEqual(expect.arrayContaining(['log.entries', 'tickets.customer']));
    const others = ['diana@example.com', 'ana@example.com.au', 'ana@example-com'];
    for (const sender of [...others, 'ana@example.com']) await mail(`Sender: <${sender}>\r\n\r\nHello`);
    expect(await erased({ email: 'ana@example.com' })).toEqual({ tickets: 0, stopped: [] });
    expect(await sql('SELECT FROM unreadable_emails')).toHaveLength(others.length);
  });

  test('keeps the money record: what, on which order, how much, who approved and when', async () => {
    const money = (lines: string[][]) =>
      lines.filter((cells) => cells[6]).map((cells) => [...cells.slice(0, 5), ...cells.slice(6, 12)]);
    const after = await audit();
    expect(money(after)).toEqual(money(auditBefore));
    expect(money(after)).toContainEqual(
      expect.arrayContaining([
        'write_done',
        expect.stringContaining(supervisor.person.email),
        orders[0]!.id,
        'refund',
        '150.00',
      ]),
    );
    expect(after.map((cells) => cells[1])).toContain('customer_erased');
  });

  test('has tickets and approvals that still open, in the API and the console', async () => {
    for (const { id, external_id } of await sql('SELECT id, external_id FROM tickets WHERE erased_at IS NOT NULL')) {
      expect((await product.api.ticket(external_id)).replies[0].body).toBe('[erased]');
      expect((await product.api.log(external_id)).at(-1)).toMatchObject({ tool: 'erase' });
      const { approvals, excerpt } = await supervisor.do('readTicket', { id });
      expect(excerpt).toBe('[erased]');
      for (const approval of approvals) {
        const card = await supervisor.do('readApproval', approval);
        expect(JSON.stringify(card).toLowerCase()).not.toContain(MARK);
      }
    }
    await until(
      () => supervisor.do('searchTickets', { query: { q: 'erased invalid' } }),
      ({ items }) => items.length === 7,
    );
    expect(await supervisor.do('readOverview')).toMatchObject({ tickets: 8, paidOut: [{ amount: 15_000 }] });
  });

  test('is left out of a policy preview', async () => {
    const preview = await product.api.admin('POST /v1/policy/preview', { text: 'modes: { claim: approve_all }' });
    expect(preview).toMatchObject({ status: 200, body: { replayed: 1 } });
  });

  test('is not paid on an approval that was pending', async () => {
    const [approval] = await product.api.approvals(waiting.id);
    expect([approval.status, (await product.api.decide(approval, 'approve')).status]).toEqual(['withdrawn', 409]);
    expect(await product.api.ticket(waiting.id)).toMatchObject({ status: 'escalated' });
  });

  test('is neither worked on nor stored again when her tickets and e-mails are redelivered', async () => {
    for (const ticket of pushed)
      expect((await product.api.platform('POST /v1/tickets', ticket)).body).toMatchObject({ duplicate: true });
    expect(await mail(letter)).toMatchObject({ duplicate: true });
    expect(await holding(MARK)).toEqual([]);
  });

  test('reaches a person if she writes on an old ticket, and is not paid twice on a new one', async () => {
    const dear = orders[0]!;
    const reopened = await product.api.answer(pushed[0]!.id, says.claim(dear));
    expect(reopened).toMatchObject({ status: 'escalated', handover: { reasons: ['reopened'] } });
    expect(await product.api.approvals((await ask(says.claim(dear))).id)).toEqual([]);
    expect(dear.refunds).toHaveLength(1);
  });
});

describe('erasing', () => {
  test('waits for a write in flight, and changes nothing until it has landed', async () => {
    const [order, write] = [store.sell(), stall()];
    store.next('write', order, write.fault);
    const id = await product.api.open(order, says.claim(order));
    await write.reached();
    expect(await erase(order)).toMatchObject({ status: 409, body: { detail: expect.stringContaining(id) } });
    write.release();
    expect((await product.api.settled(id)).replies[0].body).toContain('$24.00');
    expect(await erased(order)).toEqual({ tickets: 1, stopped: [] });
  });

  test('waits for a person to settle a write whose result is unknown', async () => {
    const order = store.sell();
    store.next(
      'write',
      order,
      answerWrongly((refund) => ({ ...refund, amount: 1 })),
    );
    await product.api.ask(order, says.claim(order));
    expect((await erase(order)).body.detail).toContain('not settled');
    const [{ ticket, id }] = (await supervisor.do('readAttention')).unknown;
    await supervisor.do('settle', {
      body: { kind: 'unknown', ticketId: ticket.id, id, happened: true, note: 'Wqynote' },
    });
    await erased(order);
    expect(await holding(order.email, 'wqynote')).toEqual([]);
  });

  test('waits for a memory that is being written', async () => {
    const [order, notes] = [store.sell(), held(gives({ notes: [{ kind: 'preference', text: 'Likes wqytea.' }] }))];
    const { requests } = model.play('Wqycue', { agent: [uses('finish', { text: 'Gladly.' })], notes: [notes.line] });
    await product.api.ask(order, `${QUESTION} Wqycue`);
    await until(() => requests.notes.length > 0);
    expect((await erase(order)).status).toBe(409);
    notes.release();
    await erased(order);
    expect(await holding(order.email, 'wqytea')).toEqual([]);
  });

  test('is for administrators, and needs an address', async () => {
    const body = { email: 'ana@example.com' };
    expect((await product.api.platform('POST /v1/erasures', body)).status).toBe(403);
    expect((await supervisor.call('POST /v1/erasures', body)).status).toBe(403);
    expect((await erase({ email: 'ana' })).status).toBe(400);
    expect((await shell(product.settings, 'erase', 'ana')).stderr).toContain('not an e-mail address');
  });

  test.each([
    'UPDATE log SET entries = stripped(entries)',
    `UPDATE tickets SET erased_at = now(); UPDATE log SET entries = '[]'`,
    'UPDATE tickets SET erased_at = now(); UPDATE log SET entries = stripped(entries), version = -version',
    'UPDATE tickets SET erased_at = now(); DELETE FROM log',
  ])('opens the log to nothing else: %s', async (statement) => {
    await expect(sql(statement)).rejects.toThrow('append-only');
  });
});

describe('retention', () => {
  async function aged(days: number, order: Order, ticketId: string) {
    await idle();
    await sql(`UPDATE tickets SET updated_at = now() - $1 * interval '1 day' WHERE external_id = $2`, [days, ticketId]);
    return order.email;
  }

  async function answered(days: number, order = store.sell()) {
    return aged(days, order, (await product.api.ask(order, says.claim(order))).id);
  }

  async function nextPass() {
    await sql(`UPDATE retention_cursor SET due_at = due_at - interval '1 day'`);
    while (await stripExpired(product.running.app.get(Database), 30));
  }

  test('strips what has been finished for longer, and only once it is set', async () => {
    const [dear, regular] = [store.sell({ price: 15_000 }), store.sell()];
    const [old, recent] = [await answered(31), await answered(29)];
    const open = await aged(31, dear, (await pendingApproval(product.api, dear, says.claim(dear))).ticketId);
    await answered(31, regular);
    await product.api.ask(regular, says.tracking(regular));
    for (const email of [old, regular.email])
      await product.api.admin(`PUT /v1/customers/${email}/memory`, { version: 0, core: 'Likes tea.', notes: [] });
    expect(await holding(old)).toContain('log.entries');

    await product.stop();
    product.settings.RETENTION_DAYS = '30';
    await product.start();
    await until(async () => (await sql('SELECT FROM retention_cursor WHERE due_at > now()')).length > 0);
    expect(await holding(old)).toEqual([]);
    for (const email of [recent, open]) expect(await holding(email)).toContain('log.entries');
    expect(await holding(regular.email)).toContain('customer_memory.email');
    expect(await sql('SELECT FROM tickets WHERE sender = $1', [regular.email])).toHaveLength(1);
  });

  test('goes through the tickets once a day', async () => {
    const email = await answered(31);
    expect(await stripExpired(product.running.app.get(Database), 30)).toBe(false);
    await nextPass();
    expect(await holding(email)).toEqual([]);
  });

  test('forgets an e-mail that was turned away and never sent again', async () => {
    jest.spyOn(product.running.app.get(Admission), 'checkBacklog').mockImplementationOnce(() => {
      throw new Problem(503, 'Not now.');
    });
    for (const sender of ['refused', 'accepted']) await mail(`From: ${sender}@example.com\r\n\r\nWhere is my order?`);
    await sql(`UPDATE emails SET received_at = now() - interval '31 days'`);
    expect(await holding('refused@')).toEqual(['emails.sender']);
    await nextPass();
    expect(await holding('refused@')).toEqual([]);
    expect(await holding('accepted@')).toContain('emails.sender');
  });
});
