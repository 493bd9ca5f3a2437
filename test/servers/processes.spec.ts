import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CompressionCodecs, CompressionTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { Client } from 'pg';
import { shippedModel } from '../../libs/classifier/load';
import { packModel, unpackModel } from '../../libs/classifier/model-file';
import { TOPICS } from '../../libs/domain/messages';
import { packagePath } from '../../libs/platform/package-path';
import { SERVICE_NAMES } from '../../libs/platform/settings';
import { ApiClient, KEYS, says } from '../support/api-client';
import { Command } from '../support/command';
import { newDeployment } from '../support/deployment';
import { MerchantStore } from '../support/merchant-store';
import type { Fault } from '../support/store-faults';
import { times, until } from '../support/until';
import { WebhookReceiver } from '../support/webhook-receiver';

const PARTITIONS = 4;
const NAMES = [...SERVICE_NAMES, 'claim-2'];

const kafka = new Kafka({ brokers: process.env.KAFKA_BROKERS!.split(','), logLevel: logLevel.NOTHING });
const admin = kafka.admin();
const processes = new Map<string, Command>();
let deployment: Awaited<ReturnType<typeof newDeployment>>;
let store: MerchantStore;
let receiver: WebhookReceiver;
let api: ApiClient;

const onBroker = (topic: string) => deployment.settings.KAFKA_PREFIX + topic;

function start(name: string) {
  const settings = {
    ...deployment.settings,
    ...KEYS,
    ...store.settings,
    ...receiver.settings,
    SERVICES: name.split('-')[0],
    // The store tells the replicas apart by their tokens.
    STORE_TOKEN: `store-${name}`,
    KAFKA_PARTITIONS: String(PARTITIONS),
    RETRY_BASE_MS: '20',
    LOG_LEVEL: 'warn',
  };
  processes.set(name, new Command([process.execPath, 'bin/triage.js', 'start'], packagePath(), settings));
  return processes.get(name)!.ready();
}

const bothReplicasConsume = () =>
  until(
    async () => (await admin.describeGroups([onBroker('claim')])).groups[0]!,
    ({ state, members }) => state === 'Stable' && members.length === 2,
  );

async function consumedBy(name: string) {
  const { body } = await new ApiClient(await processes.get(name)!.ready()).admin('GET /metrics');
  const counts = (body as string).matchAll(
    /^triage_messages_consumed_total\{topic="(\w+)",transport="(\w+)"\} [1-9]/gm,
  );
  return [...counts].map(([, topic, transport]) => `${topic} from ${transport}`);
}

// All at once on an empty database and broker, so that migrations and topic creation race.
beforeAll(async () => {
  [deployment, store, receiver] = await Promise.all([newDeployment(), MerchantStore.start(), WebhookReceiver.start()]);
  await Promise.all([admin.connect(), ...NAMES.map(start)]);
  api = new ApiClient(await processes.get('gateway')!.ready());
  await bothReplicasConsume();
}, 240_000);

afterAll(async () => {
  await Promise.all([...processes.values()].map((command) => command.signal('SIGKILL')));
  await Promise.all([admin.disconnect(), store.close(), receiver.close(), deployment.remove()]);
});

async function expectEveryRouteToResolve() {
  const requests = [
    ['tracking', says.tracking, store.sell({ status: 'shipped' }), 0],
    ['refund', says.return, store.sell(), 1],
    ['address', says.address, store.sell({ status: 'unfulfilled' }), 1],
    ['cancel', says.cancel, store.sell({ status: 'unfulfilled' }), 1],
    ['claim', says.claim, store.sell(), 1],
  ] as const;
  for (const [route, say, order, writes] of requests) {
    const ticket = await api.ask(order, say(order));
    expect(ticket).toMatchObject({ status: 'resolved', routes: [route] });
    expect(store.keysSent(order)).toHaveLength(writes);
    expect(await receiver.accepted(ticket.id, 'ticket.replied')).toMatchObject([{ body: ticket.replies[0].body }]);
  }
}

test('every route resolves through Kafka, and each process consumes only its own topic', async () => {
  await expectEveryRouteToResolve();
  expect(await consumedBy('gateway')).toEqual([]);
  for (const name of ['router', 'tracking', 'refund', 'address', 'cancel', 'dispatcher']) {
    expect(await consumedBy(name)).toEqual([`${name} from kafka`]);
  }
});

test("the router's reading thread takes up another model with no restart", async () => {
  const { bytes, version } = packModel({ ...unpackModel(shippedModel()), sureFrom: 0.5 });
  const database = new Client(deployment.settings.DATABASE_URL);
  await database.connect();
  const activate = "INSERT INTO router_models (version, bytes, note, activated_at) VALUES ($1, $2, '', now())";
  await database.query(activate, [version, bytes]).finally(() => database.end());
  async function logOfNewTicket() {
    const order = store.sell({ status: 'shipped' });
    const { id } = await api.ask(order, says.tracking(order));
    return JSON.stringify((await api.admin(`GET /v1/tickets/${id}/log?platform=default`)).body);
  }
  expect(await until(logOfNewTicket, (log) => log.includes(version))).toContain(`"modelVersion":"${version}"`);
});

test('pairs of tickets racing for one item on two replicas each pay once', async () => {
  const orders = times(40, () => store.sell());
  // Two replicas that read the same order are held until both have it, so that both decide to pay.
  const meetings = orders.map((order, index) => {
    const replicas = new Set<string>();
    store.every('read', order, async (act, { token }) => {
      const answer = act();
      // Half of the router's reads are too old to pass on, so that the flows read for themselves.
      if (!token.startsWith('store-claim')) return index % 2 ? answer : sleep(1100, answer);
      replicas.add(token);
      await until(() => replicas.size === 2, Boolean, 700).catch(() => undefined);
      return answer;
    });
    return replicas;
  });
  const twins = orders.flatMap((order) => [api.ask(order, says.claim(order)), api.ask(order, says.reship(order))]);
  for (const ticket of await Promise.all(twins)) expect(ticket).toMatchObject({ status: 'resolved', replies: [{}] });

  for (const { refunds, reshipments } of orders) expect([...refunds, ...reshipments]).toHaveLength(1);
  expect(meetings.filter(({ size }) => size === 2).length).toBeGreaterThan(0);
  for (const name of ['claim', 'claim-2']) expect(await consumedBy(name)).toEqual(['claim from kafka']);
});

test('a replica killed in the middle of its writes loses none and repeats none', async () => {
  const caught = { landed: 0, unsent: 0 };
  const hangVictim: Fault = (act, { token }) => {
    if (token !== 'store-claim-2') return act();
    if (caught.landed > caught.unsent) caught.unsent++;
    else {
      caught.landed++;
      act();
    }
    return new Promise(() => undefined);
  };
  const orders = times(30, () => store.sell());
  for (const order of orders) store.every('write', order, hangVictim);
  const ids = await Promise.all(orders.map((order) => api.open(order, says.claim(order))));
  await until(() => caught.unsent >= 2);
  expect(await processes.get('claim-2')!.signal('SIGKILL')).toBe('SIGKILL');

  for (const id of ids) {
    expect(await api.settled(id)).toMatchObject({ status: 'resolved', replies: [{}] });
    expect(await receiver.accepted(id, 'ticket.replied')).toHaveLength(1);
  }
  for (const order of orders) {
    expect(order.refunds).toMatchObject([{ amount: 2400 }]);
    expect(new Set(store.keysSent(order)).size).toBe(1);
  }
  await start('claim-2');
  await bothReplicasConsume();
});

/** Snappy's simplest form: the length, then the bytes as one literal. kafkajs has no codec to read it with. */
async function asSnappy({ buffer }: { buffer: Buffer }) {
  expect(buffer.length).toBeLessThanOrEqual(60);
  return Buffer.concat([Buffer.from([buffer.length, (buffer.length - 1) << 2]), buffer]);
}

test('foreign bytes on every topic stop nothing', async () => {
  const values = [
    null,
    Buffer.from([0, 255, 254]),
    '{"version":1',
    '{"version":1,"ticketId":"\'; --"}',
    JSON.stringify({ version: 2, ticketId: randomUUID() }),
    JSON.stringify({ version: 1, ticketId: randomUUID() }),
  ];
  CompressionCodecs[CompressionTypes.Snappy] = () => ({ compress: asSnappy });
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();
  try {
    for (const topic of TOPICS.map(onBroker)) {
      for (let partition = 0; partition < PARTITIONS; partition++) {
        await producer.send({ topic, messages: values.map((value) => ({ partition, value })) });
        await producer.send({
          topic,
          messages: [{ partition, value: 'packed' }],
          compression: CompressionTypes.Snappy,
        });
      }
    }
  } finally {
    await producer.disconnect();
  }
  await expectEveryRouteToResolve();
  expect(processes.get('router')!.stdout).toContain('Skipped records that are not ours');
});

test('SIGTERM ends every process cleanly, and no log holds a customer or a key', async () => {
  for (const [name, command] of processes) {
    expect([name, command.stdout + command.stderr]).toEqual([
      name,
      expect.not.stringMatching(/example\.com|for-tests|whsec_/),
    ]);
  }
  const statuses = await Promise.all(NAMES.map(async (name) => [name, await processes.get(name)!.signal('SIGTERM')]));
  expect(statuses).toEqual(NAMES.map((name) => [name, 0]));
});
