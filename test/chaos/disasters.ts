import { setTimeout as sleep } from 'node:timers/promises';
import type { MerchantStore } from '../support/merchant-store';
import { healthy, type Fault } from '../support/store-faults';
import type { WebhookReceiver } from '../support/webhook-receiver';
import type { Fleet, startServers } from './fleet';
import { ERRANDS, type Traffic } from './traffic';

/** Longer than an outbox lease and a Kafka session. */
const FREEZE_MS = 20_000;

export interface Scene {
  servers: Awaited<ReturnType<typeof startServers>>;
  fleet: Fleet;
  store: MerchantStore;
  receiver: WebhookReceiver;
  traffic: Traffic;
  random(): number;
}

/** A restart gives the time that work took to move again. */
type Disaster = (scene: Scene) => Promise<number | void>;

/** Springs `trap` on the claim service's first such call about a new refund, and sees that refund through. */
const atCall =
  (kind: 'read' | 'write', trap: (signal: (name: NodeJS.Signals) => void) => Fault): Disaster =>
  async ({ fleet, store, traffic }) => {
    let sprung = false;
    await traffic.visit(ERRANDS.claim, ({ order }) =>
      store.every(kind, order, (act, caller) => {
        const name = caller.token.replace('store-', '');
        // Orders that reach the claim service too late to be used make it read for itself.
        if (!sprung && kind === 'read' && name.startsWith('router')) return sleep(1100, act());
        if (sprung || !name.startsWith('claim')) return healthy(act, caller);
        sprung = true;
        return trap((signal) => fleet.signal(name, signal))(act, caller);
      }),
    );
    expect(sprung).toBe(true);
  };

/** Gives the milliseconds from the server's return to the reply to a new ticket. */
const crash =
  (name: 'PostgreSQL' | 'Kafka'): Disaster =>
  async ({ servers, traffic }) => {
    await servers.restart(name);
    const back = Date.now();
    await traffic.visit(ERRANDS.tracking);
    return Date.now() - back;
  };

export const DISASTERS: Record<string, Disaster> = {
  'kill services at random': async ({ fleet, random }) => {
    for (let kills = 0; kills < 4; kills++) {
      fleet.signal(fleet.names[Math.floor(random() * fleet.names.length)]!, 'SIGKILL');
      await sleep(2000);
    }
  },
  'kill before the intent is recorded': atCall('read', (signal) => (act) => (signal('SIGKILL'), act())),
  'kill before the store acts': atCall('write', (signal) => () => (signal('SIGKILL'), 'cut')),
  'kill after the store acts': atCall('write', (signal) => (act) => (act(), signal('SIGKILL'), 'cut')),
  'kill as the outcome is recorded': atCall(
    'write',
    (signal) => (act) => (setTimeout(() => signal('SIGKILL'), 1), act()),
  ),
  'kill before a delivery is recorded': ({ fleet, receiver, traffic }) =>
    traffic.visit(ERRANDS.claim, ({ ticketIds: [id] }) =>
      receiver.refuse(id!, () => {
        if (receiver.posts(id!, 'ticket.replied').length > 0) return undefined;
        for (const name of fleet.names.filter((one) => one.startsWith('dispatcher'))) fleet.signal(name, 'SIGKILL');
        return 'cut';
      }),
    ),
  // Another replica makes the refund meanwhile. The frozen one then wakes, is told to try again, and must not pay too.
  'freeze a worker past its lease': async (scene) => {
    let thawed: Promise<void> | undefined;
    await atCall('write', (signal) => async () => {
      signal('SIGSTOP');
      await (thawed = sleep(FREEZE_MS).then(() => signal('SIGCONT')));
      return { status: 503 };
    })(scene);
    await thawed;
  },
  'crash Kafka': crash('Kafka'),
  'crash PostgreSQL': crash('PostgreSQL'),
};
