import { Inject, Module, type DynamicModule, type OnApplicationShutdown, type Provider } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { openStore } from '../connectors/open-store';
import type { Store } from '../connectors/store';
import { usesSandbox } from '../connectors/store-settings';
import { Engine } from '../engine/engine';
import { Relay } from '../engine/relay';
import { Keys } from '../policy/keys';
import { Policies } from '../policy/policies';
import { loadPolicy } from '../policy/policy';
import { InProcessTransport } from '../transport/in-process';
import type { BrokerProbe } from '../transport/kafka-config';
import type { Transport } from '../transport/transport';
import { Database } from './database';
import { HealthController } from './http/health.controller';
import { ProblemFilter } from './http/problem';
import type { Logger } from './logger';
import { Metrics } from './metrics';
import { MARK_REAL_STORE, sandboxAlone } from './one-store';
import { ServerWatch } from './server-watch';
import type { Settings } from './settings';
import { LOGGER, SETTINGS, STORE, TRANSPORT } from './tokens';
import { waitFor } from './unusable';

interface Messaging {
  transport: Transport;
  probe?: BrokerProbe;
}

async function openMessaging(settings: Settings, metrics: Metrics, logger: Logger): Promise<Messaging> {
  if (!settings.KAFKA_BROKERS) return { transport: new InProcessTransport(metrics, logger) };
  const [{ KafkaTransport }, { BrokerProbe, explainBroker }] = await Promise.all([
    import('../transport/kafka'),
    import('../transport/kafka-config'),
  ]);
  const probe = new BrokerProbe(settings);
  // The probe goes first, because it fails at once where the transport would retry without saying why.
  const connect = (): Promise<Transport> =>
    probe
      .check()
      .then(() => KafkaTransport.connect(settings, metrics, logger))
      .catch((error: unknown) => Promise.reject(explainBroker(error)));
  return { transport: await waitFor(connect, logger), probe };
}

/** What every service stands on. The settings alone decide between embedded and distributed. */
@Module({ controllers: [HealthController], providers: [{ provide: APP_FILTER, useClass: ProblemFilter }] })
export class PlatformModule implements OnApplicationShutdown {
  constructor(
    private readonly relay: Relay,
    private readonly engine: Engine,
    private readonly database: Database,
    private readonly servers: ServerWatch,
    @Inject(TRANSPORT) private readonly transport: Transport,
    @Inject(STORE) private readonly store: Store,
  ) {}

  static async open(settings: Settings, logger: Logger): Promise<DynamicModule> {
    const { KAFKA_BROKERS, RETRY_BASE_MS } = settings;
    const metrics = new Metrics(settings.SERVICES);
    const sandbox = usesSandbox(settings);
    // First, so that a bad policy file stops the start before any wait for a server.
    const startingPolicy = loadPolicy(settings.POLICY_FILE, settings.DAILY_PAYOUT_MULTIPLE);
    const database = await waitFor(() => Database.open(settings, logger, sandbox ? '' : MARK_REAL_STORE), logger);
    const policies = new Policies(database, settings, startingPolicy);
    await policies.inForce();
    let store = await openStore(settings, database);
    if (sandbox && settings.DATABASE_URL) store = await sandboxAlone(store, database, logger);
    const { transport, probe } = await openMessaging(settings, metrics, logger);
    const relay = new Relay(database, transport, metrics, logger);
    const options = { policies, retryBaseMs: RETRY_BASE_MS, inProcess: !KAFKA_BROKERS };

    const providers: Provider[] = [
      { provide: SETTINGS, useValue: settings },
      { provide: Policies, useValue: policies },
      { provide: LOGGER, useValue: logger },
      { provide: TRANSPORT, useValue: transport },
      { provide: STORE, useValue: store },
      { provide: ServerWatch, useValue: new ServerWatch(database, probe, logger) },
      { provide: Metrics, useValue: metrics },
      { provide: Database, useValue: database },
      { provide: Relay, useValue: relay },
      { provide: Engine, useValue: new Engine(database, relay, metrics, logger, options) },
      { provide: Keys, useValue: new Keys(database, settings.METRICS_KEY) },
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }

  /** Nest calls this last, after the listeners have closed. */
  async onApplicationShutdown(): Promise<void> {
    await this.relay.stop();
    await this.engine.stop();
    await this.servers.close();
    await this.transport.close();
    await this.store.close();
    await this.database.close();
  }
}
