import { ClientKafka, type CustomTransportStrategy } from '@nestjs/microservices';
import { Kafka, logLevel, Partitioners, type KafkaConfig, type Producer } from 'kafkajs';
import { TOPICS, type Topic } from '../domain/messages';
import { reportConsumerLag } from '../monitoring/consumer-lag';
import { Batcher } from '../platform/batcher';
import type { Logger } from '../platform/logger';
import type { Metrics } from '../platform/metrics';
import type { Settings } from '../platform/settings';
import { calmIdleTimers } from './idle-timers';
import { brokerConnection } from './kafka-config';
import { BatchKafkaServer } from './kafka-server';
import type { Envelope, Transport } from './transport';

calmIdleTimers();

const TOPIC_CONFIG = [
  // kafkajs stops for good at a codec that it lacks, so the broker unpacks whatever others send.
  { name: 'compression.type', value: 'uncompressed' },
  // A record only wakes a ticket, and the outbox sends it again if it is lost.
  { name: 'retention.ms', value: String(24 * 3_600_000) },
];

const PRODUCER = { createPartitioner: Partitioners.DefaultPartitioner, allowAutoTopicCreation: false };

function clientConfig(settings: Settings, logger: Logger): KafkaConfig {
  return {
    ...brokerConnection(settings),
    logLevel: logLevel.WARN,
    logCreator:
      () =>
      ({ log: { message, error } }) =>
        // The broker answers with an error for each step of an ordinary rebalance.
        logger[String(message).startsWith('Response ') ? 'debug' : 'warn']({ error }, `Kafka: ${message}`),
  };
}

async function createTopics(config: KafkaConfig, { KAFKA_PREFIX, KAFKA_PARTITIONS }: Settings): Promise<void> {
  const admin = new Kafka(config).admin();
  await admin.connect();
  try {
    const existing = await admin.listTopics();
    const missing = TOPICS.map((topic) => KAFKA_PREFIX + topic).filter((name) => !existing.includes(name));
    if (missing.length === 0) return;
    await admin.createTopics({
      topics: missing.map((topic) => ({ topic, numPartitions: KAFKA_PARTITIONS, configEntries: TOPIC_CONFIG })),
      waitForLeaders: false,
    });
  } finally {
    await admin.disconnect();
  }
}

export class KafkaTransport implements Transport {
  private readonly sends = new Batcher<Envelope, void>((envelopes) => this.produce(envelopes));

  private constructor(
    private readonly client: ClientKafka,
    private readonly producer: Producer,
    private readonly config: KafkaConfig,
    private readonly settings: Settings,
    private readonly metrics: Metrics,
    private readonly logger: Logger,
  ) {}

  static async connect(settings: Settings, metrics: Metrics, logger: Logger): Promise<KafkaTransport> {
    const config = clientConfig(settings, logger);
    await createTopics(config, settings);
    const client = new ClientKafka({ client: config, producerOnlyMode: true, producer: PRODUCER });
    if (settings.SERVICES.includes('gateway')) reportConsumerLag(metrics.registry, config, settings.KAFKA_PREFIX);
    return new KafkaTransport(client, (await client.connect()) as Producer, config, settings, metrics, logger);
  }

  servers(topics: Topic[]): CustomTransportStrategy[] {
    return topics.map((topic) => {
      const name = this.settings.KAFKA_PREFIX + topic;
      // A killed member holds its partitions until its session ends.
      const consumer = {
        groupId: name,
        sessionTimeout: 10_000,
        heartbeatInterval: 2000,
        // Shorter polls would be most of an idle process's CPU. A stop waits for the one under way.
        maxWaitTimeInMs: 3000,
        allowAutoTopicCreation: false,
      };
      const options = { client: this.config, consumer, producer: PRODUCER, postfixId: '' };
      const subscription = { topic, name, partitions: this.settings.KAFKA_PARTITIONS };
      return new BatchKafkaServer(options, subscription, this.metrics, this.logger);
    });
  }

  send(envelope: Envelope): void {
    void this.sends.add(envelope);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async produce(envelopes: Envelope[]): Promise<void[]> {
    const topicMessages = TOPICS.map((topic) => ({
      topic: this.settings.KAFKA_PREFIX + topic,
      messages: envelopes
        .filter((envelope) => envelope.topic === topic)
        .map(({ ticketId }) => ({ key: ticketId, value: JSON.stringify({ version: 1, ticketId }) })),
    })).filter(({ messages }) => messages.length > 0);
    await this.producer.sendBatch({ topicMessages }).catch((err: unknown) => {
      this.logger.warn({ err, count: envelopes.length }, 'Could not publish; the outbox will send these again');
    });
    return [];
  }
}
