import { statSync } from 'node:fs';
import type { Order } from '../../libs/domain/order';
import { Keys } from '../../libs/policy/keys';
import { announceServer } from '../../services/cli/local-server';
import { Summariser } from '../../services/gateway/console/summaries/summariser';
import { scratchFolder, shell } from '../cli/shell';
import { pendingApproval, signedIn, Visitor } from '../console/visitor';
import { KEYS, says } from '../support/api-client';
import { newDeployment, type Environment } from '../support/deployment';
import { MerchantStore } from '../support/merchant-store';
import { Product } from '../support/product';
import { until } from '../support/until';
import { contents, withSql } from './contents';

const AWKWARD = 'I want to speak to a human, please. \u2028 "\\N" \t\r\n 退款 🫖 \0';

/** Backs up a running shop, lets it go on, and then starts another on the backup. */
export function testMove(from: Environment, to: Environment) {
  const file = scratchFolder().path('shop.backup');
  const [source, target] = [new Product(), new Product()];
  let store: MerchantStore;
  let supervisor: Visitor;
  let removeTarget: () => Promise<void>;
  let [undecided, paidSince, boughtSince] = [] as Order[];
  let [undecidedApproval, usedApproval] = [] as any[];
  let [before, after] = [] as object[];

  beforeAll(async () => {
    store = await MerchantStore.start();
    const shared = { ...KEYS, ...store.settings, KAFKA_BROKERS: undefined };
    await source.install({ ...shared, ...from });
    const { api, running, settings } = source;
    if (!settings.DATABASE_URL) {
      const key = running.app.get(Keys).lend({ role: 'administrator', name: 'command line' });
      announceServer(settings.DATA_DIR!, { url: running.url, key });
    }
    supervisor = await signedIn(api, 'supervisor');
    const refunded = store.sell();
    [undecided, paidSince, boughtSince] = [store.sell({ price: 15_000 }), store.sell({ price: 15_000 }), store.sell()];
    await api.ask(refunded, says.claim(refunded));
    await api.call(KEYS.INGEST_KEY, 'POST /v1/emails', 'No sender \xff\0', 'message/rfc822');
    await supervisor.find((await api.ask(store.sell(), AWKWARD)).id);
    // The console's summaries stop here, so the backup holds tickets that they have and have not taken in.
    await running.app.get(Summariser).beforeApplicationShutdown();
    undecidedApproval = await pendingApproval(api, undecided, says.claim(undecided));
    usedApproval = await pendingApproval(api, paidSince, says.claim(paidSince));
    await until(async () => (await source.sql('SELECT FROM outbox')).length === 0);

    before = await contents((text) => source.sql(text));
    expect(await shell(settings, 'backup', file)).toMatchObject({
      stderr: '',
      stdout: expect.stringContaining('backed up: 4.'),
    });
    await api.decide(usedApproval, 'approve');
    await api.settled(usedApproval.ticketId);
    await api.ask(boughtSince, says.claim(boughtSince));

    const deployment = await newDeployment();
    [target.settings, removeTarget] = [{ ...deployment.settings, ...shared, ...to }, deployment.remove];
    expect(await shell(target.settings, 'restore', file)).toMatchObject({ stderr: '', status: 0 });
    after = await withSql(target.settings, contents);
    await target.start();
  });

  afterAll(async () => {
    await Promise.all([source.uninstall(), removeTarget(), store.close()]);
  });

  test('holds every value of every table, in a file that only its owner can read', () => {
    expect(after).toEqual(before);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test('keeps people signed in, and counts each ticket once in the overview', async () => {
    const moved = Object.assign(new Visitor(target.api.url), { cookies: supervisor.cookies });
    const overview = await until(
      () => moved.do('readOverview'),
      ({ tickets }) => tickets >= 4,
    );
    expect(overview).toMatchObject({ tickets: 4, paidOut: [{ amount: 2400 }] });
  });

  test('gives no id that the old installation gave, even after the backup, since ids name webhooks', async () => {
    const lastIds = `SELECT sequencename AS name, last_value::float8 AS id FROM pg_sequences
      WHERE sequencename <> 'migrations_id_seq' AND schemaname = current_schema()`;
    const [[given], restored] = [await source.sql(lastIds), await target.sql(lastIds)];
    // A restore moves no other sequence.
    expect(restored).toMatchObject([{ name: 'outbox_id_seq' }]);
    expect(restored[0].id).toBeGreaterThan(given.id);
  });

  test('lets a pending approval be decided', async () => {
    await target.api.decide(undecidedApproval, 'approve');
    expect(await target.api.settled(undecidedApproval.ticketId)).toMatchObject({ status: 'resolved' });
    expect(undecided!.refunds).toHaveLength(1);
  });

  test('does not pay again for what was paid after the backup', async () => {
    expect((await target.api.decide(usedApproval, 'approve')).status).toBe(200);
    expect(await target.api.settled(usedApproval.ticketId)).toMatchObject({ handover: { reasons: ['order_changed'] } });
    await target.api.ask(boughtSince!, says.claim(boughtSince!));
    expect([paidSince!, boughtSince!].map((order) => store.keysSent(order).length)).toEqual([1, 1]);
  });

  test('is erased from by the command, running or not, and is not restored over', async () => {
    await target.stop();
    for (const { settings } of [source, target])
      expect((await shell(settings, 'erase', undecided!.email)).stdout).toContain('Tickets stripped: 1.');
    expect((await shell(target.settings, 'restore', file)).stderr).toContain('holds tickets');
    expect((await shell(source.settings, 'backup', file)).stderr).toContain('exists already');
  });
}
