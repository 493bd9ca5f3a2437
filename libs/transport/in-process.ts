import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import type { Topic } from '../domain/messages';
import type { Logger } from '../platform/logger';
import type { Metrics } from '../platform/metrics';
import { handOver, type Envelope, type Transport } from './transport';

/** Holds the handlers that Nest registers, and has nothing to connect to. */
class LocalServer extends Server implements CustomTransportStrategy {
  listen(ready: () => void): void {
    ready();
  }

  close(): void {}

  on(): void {}

  unwrap<T>(): T {
    throw new Error('There is no broker to unwrap');
  }
}

/** Hands envelopes to the same handlers as Kafka would, in batches, within this process. */
export class InProcessTransport implements Transport {
  private readonly server = new LocalServer();
  private readonly batches = new Map<Topic, string[]>();

  constructor(
    private readonly metrics: Metrics,
    private readonly logger: Logger,
  ) {}

  servers(): CustomTransportStrategy[] {
    return [this.server];
  }

  send({ topic, ticketId }: Envelope): void {
    const batch = this.batches.get(topic);
    if (batch) return void batch.push(ticketId);
    this.batches.set(topic, [ticketId]);
    process.nextTick(() => this.deliver(topic));
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  private deliver(topic: Topic): void {
    const ticketIds = this.batches.get(topic)!;
    this.batches.delete(topic);
    this.metrics.consumed.inc({ topic, transport: 'process' }, ticketIds.length);
    handOver(this.server, topic, ticketIds).catch((err: unknown) =>
      this.logger.error({ err, topic }, 'A batch failed'),
    );
  }
}
