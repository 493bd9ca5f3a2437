import type { HelpDesk } from '../../libs/connectors/help-desk';
import { openHelpDesks } from '../../libs/connectors/help-desks';
import { Database } from '../../libs/platform/database';
import { readSettings } from '../../libs/platform/settings';
import { HELP_DESKS } from '../../libs/policy/modes';
import { ThreadQueue } from '../../services/gateway/help-desks/thread-queue';
import { columnsHolding } from '../data-care/contents';
import { says } from '../support/api-client';
import type { Environment } from '../support/deployment';
import { MerchantStore } from '../support/merchant-store';
import { answerWrongly, failWith, healthy, type Fault } from '../support/store-faults';
import { times, until } from '../support/until';
import { DeskShop } from './desk-shop';
import { IDS } from './stand-in';

const shop = new DeskShop();
const { zendesk, intercom, chatwoot } = shop.desks;
const opened: HelpDesk[] = [];
let store: MerchantStore;

beforeAll(async () => shop.open((store = await MerchantStore.start()).settings, []));
afterAll(() => Promise.all([...opened.map((desk) => desk.close()), shop.close(), store.close()]));

const database = () => shop.product.running.app.get(Database);

/** The connector as another process on the same database has it. */
async function connector(name: string, changes: Environment = {}) {
  const desks = await openHelpDesks(readSettings({ ...shop.product.settings, ...changes }), database());
  opened.push(...desks);
  return desks.find((desk) => desk.name === name)!;
}

describe.each(HELP_DESKS)('%s', (name) => {
  const desk = shop.desks[name];

  test('starts in shadow mode: it reads and decides, and neither pays nor posts', async () => {
    const order = store.sell();
    const thread = desk.open(order.email, says.claim(order));
    expect(await shop.sync(desk, thread)).toMatchObject({ routes: ['claim'] });
    expect([order.refunds, thread.entries.length, thread.tags, thread.status]).toEqual([[], 1, ['vip'], 'open']);
  });

  test('cannot be joined to the sandbox store, nor started with a setting missing', () => {
    expect(() => readSettings(desk.settings)).toThrow('needs a real store');
    const secret = Object.keys(desk.settings).findLast((setting) => setting.endsWith('SECRET'))!;
    expect(() => readSettings({ ...store.settings, ...desk.settings, [secret]: '' })).toThrow(`${secret}: is needed`);
  });

  test('gives its name to no key', async () => {
    const { status, body } = await shop.product.api.admin('POST /v1/keys', { name, role: 'platform' });
    expect([status, body.detail]).toEqual([400, expect.stringContaining('reserved')]);
  });

  test("takes no push in its name, not even an administrator's, which would be posted to the desk", async () => {
    const ticket = { id: '1/../2', customer: { email: 'a@example.com' }, body: 'Where is my order?' };
    expect((await shop.product.api.admin(`POST /v1/tickets?platform=${name}`, ticket)).status).toBe(403);
  });

  test('passes its check, and answers HEAD at its webhook', async () => {
    expect(await (await connector(name)).check()).toContain('Triage');
    expect((await fetch(`${desk.gateway}/webhooks/${name}`, { method: 'HEAD' })).status).toBe(200);
  });

  test('is left alone for as long as a 429 asks', async () => {
    const [other, thread] = [await connector(name), desk.open('a@example.com', 'Hello', { updatedAt: 1 })];
    desk.next('read', thread, failWith(429, { 'retry-after': '600' }));
    await expect(other.read(`${thread.id}`)).rejects.toMatchObject({ afterMs: 600_000 });
    await expect(other.read(`${thread.id}`)).rejects.toMatchObject({ status: 429 });
    expect(desk.calls('read', thread)).toBe(0);
  });
});

test.each([
  ['zendesk', 'ZENDESK_REFRESH_TOKEN'],
  ['zendesk', 'ZENDESK_GROUP_ID'],
  ['intercom', 'INTERCOM_TOKEN'],
  ['intercom', 'INTERCOM_ADMIN_ID'],
  ['intercom', 'INTERCOM_TEAM_ID'],
  ['chatwoot', 'CHATWOOT_TOKEN'],
  ['chatwoot', 'CHATWOOT_ACCOUNT_ID'],
  ['chatwoot', 'CHATWOOT_TEAM_ID'],
])('the check of %s names a wrong %s', async (name, setting) => {
  await expect((await connector(name, { [setting]: '404' })).check()).rejects.toThrow(setting);
});

describe('evidence of who wrote', () => {
  const verified = async (desk: HelpDesk, { id }: { id: number }) =>
    (await desk.read(`${id}`)).posts.map((post) => post.verified);

  test('Zendesk trusts the help centre unless told not to, and no flagged comment', async () => {
    const thread = zendesk.open('a@example.com', 'Hello');
    zendesk.add(thread, 'customer', 'Yes.', { spoofed: true });
    expect(await verified(await connector('zendesk'), thread)).toEqual([true, false]);
    expect(await verified(await connector('zendesk', { ZENDESK_TRUSTED_CHANNELS: 'email' }), thread)).toEqual([
      false,
      false,
    ]);
  });

  test("Zendesk does not trust what staff typed in a customer's name", async () => {
    const thread = zendesk.open('a@example.com', 'Hello', { updatedAt: 1 });
    zendesk.next(
      'read',
      thread,
      answerWrongly(({ ticket }) => ({ ticket: { ...ticket, submitter_id: IDS.staff } })),
    );
    expect(await verified(await connector('zendesk'), thread)).toEqual([false]);
  });

  test('Zendesk does not trust an address that its signed-in user never confirmed', async () => {
    zendesk.unconfirmed.add('claimed@example.com');
    expect(await verified(await connector('zendesk'), zendesk.open('claimed@example.com', 'Hello'))).toEqual([false]);
  });

  test('Zendesk trusts a mailed follow-up only on a verified ticket with nobody in copy', async () => {
    const desk = await connector('zendesk');
    const [alone, copied, byStaff] = [
      zendesk.open('a@example.com', 'Hello'),
      zendesk.open('a@example.com', 'Hello', { copied: true }),
      zendesk.open('a@example.com', 'She rang.', {}, { by: 'staff', private: true }),
    ];
    for (const thread of [alone, copied, byStaff]) zendesk.add(thread, 'customer', 'Yes.', { mailed: true });
    expect(await verified(desk, alone)).toEqual([true, true]);
    expect(await verified(desk, copied)).toEqual([true, false]);
    expect(await verified(desk, byStaff)).toEqual([false, false]);
  });

  test('Intercom does not trust mail that joins a Messenger conversation', async () => {
    const thread = intercom.open('a@example.com', 'Hello');
    intercom.add(thread, 'customer', 'Yes.', { mailed: true });
    expect(await verified(await connector('intercom'), thread)).toEqual([true, false]);
  });

  test('Chatwoot trusts the widget only when told to', async () => {
    const thread = chatwoot.open('a@example.com', 'Hello');
    expect(await verified(await connector('chatwoot'), thread)).toEqual([true]);
    expect(await verified(await connector('chatwoot', { CHATWOOT_TRUST_WIDGET: '' }), thread)).toEqual([false]);
  });

  test("Chatwoot takes another sender's mail for a stranger's, on an unverified thread too", async () => {
    const thread = chatwoot.open('a@example.com', 'From a form.', {}, { spoofed: true });
    chatwoot.add(thread, 'customer', 'Cancel it.', { spoofed: true });
    const { posts } = await (await connector('chatwoot')).read(`${thread.id}`);
    expect(posts.map(({ author }) => author)).toEqual(['customer', 'stranger']);
  });

  test('Intercom trusts the Messenger only when told to, and while the workspace verifies identities', async () => {
    const thread = intercom.open('a@example.com', 'Hello');
    expect(await verified(await connector('intercom', { INTERCOM_TRUST_MESSENGER: '' }), thread)).toEqual([false]);
    intercom.verifiesIdentity = false;
    expect(await verified(await connector('intercom'), thread)).toEqual([false]);
    await expect((await connector('intercom')).check()).rejects.toThrow('INTERCOM_TRUST_MESSENGER');
  });

  test('Chatwoot trusts an address only if the address is what the shop signed', async () => {
    const thread = chatwoot.open('a@example.com', 'Hello');
    chatwoot.identifiers.set(thread, 'user-17');
    expect(await verified(await connector('chatwoot'), thread)).toEqual([false]);
  });

  test.each([zendesk, chatwoot])("a doubtful follow-up on a verified $name thread is a stranger's", async (desk) => {
    const signedIn = desk.open('doubt@example.com', 'Where is my order?');
    await shop.sync(desk, signedIn);
    desk.add(signedIn, 'customer', 'Send it to me instead.', { spoofed: true });
    await shop.sync(desk, signedIn);
    const { body } = await shop.product.api.admin(`GET /v1/tickets/${signedIn.id}/log?platform=${desk.name}`);
    expect(body.entries.flatMap(({ event }: any) => event?.type ?? [])).toContain('stranger_wrote');
  });
});

test.each([zendesk, chatwoot])('what $name marks as an auto-reply is ignored', async (desk) => {
  const thread = desk.open('away@example.com', 'Where is my order?', {}, { autoReply: true });
  expect(await shop.sync(desk, thread)).toMatchObject({ status: 'ignored' });
});

test('of replicas that want to poll one does, and its span overlaps the last', async () => {
  const replicas = times(4, () => new ThreadQueue(database(), 'another'));
  await Promise.all(replicas.map((queue) => queue.connect()));
  const [first, ...others] = (await Promise.all(replicas.map((queue) => queue.claimPoll()))).filter(Boolean);
  expect(others).toEqual([]);
  await replicas[0]!.finishPoll(first!.until, 0);
  expect(+first!.until - +(await replicas[1]!.claimPoll())!.since).toBe(5 * 60_000);
});

test("a Zendesk backlog that outlasts the export's rate limit is read to its end, and holds up no other call", async () => {
  const desk = await connector('zendesk');
  const threads = times(7, () => zendesk.open('backlog@example.com', 'Hello', { status: 'solved' }));
  const seen = new Set<string>();
  const poll = async (...faults: Fault[]) => {
    zendesk.next('poll', undefined, ...faults);
    for await (const page of desk.changesSince(new Date(Date.now() - 300_000)))
      for (const { threadId } of page) seen.add(threadId);
    return true;
  };
  for (let left = 50; left > 0 && !(await poll(healthy, failWith(429)).catch(() => false)); left--);
  expect([...seen]).toEqual(expect.arrayContaining(threads.map(({ id }) => `${id}`)));

  await expect(poll(failWith(429, { 'retry-after': '60' }))).rejects.toThrow('429');
  expect(await desk.read(`${threads[0]!.id}`)).toMatchObject({ solved: true });
});

describe("Zendesk's rotating tokens", () => {
  test('an expired token is refreshed once, however many replicas find it expired', async () => {
    const replicas = await Promise.all(times(3, () => connector('zendesk')));
    const { id } = zendesk.open('a@example.com', 'Hello');
    const readByAll = () =>
      Promise.all(replicas.flatMap((desk) => times(3, () => until(() => desk.read(`${id}`).catch(() => false)))));
    await readByAll();
    const before = zendesk.refreshes;
    zendesk.expireToken();
    await readByAll();
    expect(zendesk.refreshes).toBe(before + 1);
  });

  test('none can be read from the database', async () => {
    await (await connector('zendesk')).check();
    await expect((await connector('zendesk', { ZENDESK_REFRESH_TOKEN: 'never-spent' })).check()).rejects.toThrow('401');
    const { access, refresh } = zendesk.tokens;
    const sql = (text: string, values?: unknown[]) => shop.product.sql(text, values);
    expect(await columnsHolding(sql, access!, refresh, 'never-spent')).toEqual([]);
  });

  test('a pair that is granted while the database is away is not lost', async () => {
    const desk = await connector('zendesk');
    await desk.check();
    zendesk.expireToken();
    const run = database().run.bind(database());
    const away = jest
      .spyOn(database(), 'run')
      .mockImplementation((statement, values) =>
        statement.name === 'release_zendesk_refresh' ? Promise.reject(new Error('away')) : run(statement, values),
      );
    await expect(desk.check()).rejects.toThrow('away');
    away.mockRestore();
    expect(await desk.check()).toContain('Triage');
  });

  test('a restart goes on from the latest pair, and reads what it had acknowledged', async () => {
    const thread = zendesk.open('restart@example.com', 'Where is my order?', { updatedAt: 1 });
    zendesk.next('read', thread, ...times(99, () => failWith(503)));
    await zendesk.notify(thread);
    await shop.restart();
    zendesk.expireToken();
    zendesk.next('read', thread);
    expect(await shop.settled(zendesk, thread)).toMatchObject({ routes: ['tracking'] });
  });
});
