import { setTimeout as sleep } from 'node:timers/promises';
import { ServerKafka, type KafkaOptions } from '@nestjs/microservices';
import type { Consumer, EachBatchPayload, KafkaJSProtocolError, KafkaMessage } from 'kafkajs';
import { z } from 'zod';
import type { Topic } from '../domain/messages';
import type { Logger } from '../platform/logger';
import type { Metrics } from '../platform/metrics';
import { handOver } from './transport';

/** How long a batch may hold up the next fetch. A backlog comes in large batches, and is fetched more slowly. */
const patienceMs = (records: number): number => Math.min(25 + records, 1000);
/** kafkajs would commit after every partition's batch, which costs more than the fetch. A repeat does no harm. */
const COMMIT_EVERY_MS = 1000;
const NEW_TOPIC_PATIENCE_MS = 30_000;
const recordSchema = z.object({ version: z.literal(1), ticketId: z.uuid() });

export interface Subscription {
  topic: Topic;
  /** The topic's name on the broker, and the consumer group's. */
  name: string;
  partitions: number;
}

function ticketIdOf({ value }: KafkaMessage): string | undefined {
  try {
    return recordSchema.parse(JSON.parse(String(value))).ticketId;
  } catch {
    return undefined;
  }
}

/** A broker hears of a new topic a moment after it is created, and kafkajs does not wait for that. */
async function subscribe(consumer: Consumer, topic: string): Promise<void> {
  for (const deadline = Date.now() + NEW_TOPIC_PATIENCE_MS; ; await sleep(200)) {
    try {
      return await consumer.subscribe({ topics: [topic], fromBeginning: true });
    } catch (error) {
      if ((error as KafkaJSProtocolError).type !== 'UNKNOWN_TOPIC_OR_PARTITION' || Date.now() > deadline) throw error;
    }
  }
}

/** Nest's Kafka server, but one topic per group and whole batches, which stock Nest does not deliver. */
export class BatchKafkaServer extends ServerKafka {
  private commitIsDue = false;

  constructor(
    options: NonNullable<KafkaOptions['options']>,
    private readonly subscription: Subscription,
    private readonly metrics: Metrics,
    private readonly log: Logger,
  ) {
    super(options);
  }

  override async bindEvents(consumer: Consumer): Promise<void> {
    const { name, partitions } = this.subscription;
    consumer.on(consumer.events.CRASH, ({ payload }) => {
      if (payload.restart) return;
      // A process that no longer consumes must not look alive.
      this.log.fatal({ err: payload.error, topic: name }, 'The Kafka consumer stopped for good');
      process.exit(1);
    });
    await subscribe(consumer, name);
    await consumer.run({
      partitionsConsumedConcurrently: partitions,
      autoCommit: false,
      eachBatchAutoResolve: false,
      eachBatch: (payload) => this.consume(payload),
    });
  }

  private async consume(payload: EachBatchPayload): Promise<void> {
    const { batch, resolveOffset, isRunning, isStale } = payload;
    if (!isRunning() || isStale()) return;
    const { topic } = this.subscription;
    const ticketIds = batch.messages.flatMap((message) => ticketIdOf(message) ?? []);
    const foreign = batch.messages.length - ticketIds.length;
    if (foreign > 0) this.log.warn({ topic: batch.topic, count: foreign }, 'Skipped records that are not ours');
    this.metrics.consumed.inc({ topic, transport: 'kafka' }, ticketIds.length);

    // kafkajs fetches nothing and sends no heartbeat until the batch returns, so one slow store or model call
    // would hold up the topic. What is still at work by then is safe in the outbox, which sends it again if need be.
    const handled = handOver(this, topic, ticketIds).catch((err: unknown) =>
      this.log.error({ err, topic }, 'A batch failed'),
    );
    let patience: NodeJS.Timeout | undefined;
    await Promise.race([
      handled,
      new Promise((resolve) => (patience = setTimeout(resolve, patienceMs(ticketIds.length)))),
    ]);
    clearTimeout(patience);
    resolveOffset(batch.lastOffset());
    if (this.commitIsDue) return;
    this.commitIsDue = true;
    setTimeout(() => void this.commit(payload), COMMIT_EVERY_MS).unref();
  }

  private async commit({ isRunning, uncommittedOffsets, commitOffsetsIfNecessary }: EachBatchPayload): Promise<void> {
    this.commitIsDue = false;
    if (!isRunning()) return;
    await commitOffsetsIfNecessary(uncommittedOffsets()).catch((err: unknown) =>
      this.log.debug({ err }, 'Offsets were not committed; the next batch will try again'),
    );
  }
}
