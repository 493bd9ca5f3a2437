import type { BackgroundTopic } from '../domain/messages';
import type { Database } from '../platform/database';
import type { Logger } from '../platform/logger';
import type { Metrics } from '../platform/metrics';
import type { Envelope, Transport } from '../transport/transport';
import { failMessages, type Failure } from './sql/fail';
import { LEASE_MS } from './sql/fragments';
import type { Job } from './sql/jobs';
import { isQuiet, resume, sweep, SWEEP_SIZE } from './sql/sweep';

const POLL_MS = 1000;
const SHORTEST_PAUSE_MS = 20;

/** Starts one ticket's jobs at once, or says that it cannot. */
type Taker = (jobs: Job<unknown>[]) => boolean;

/** Puts committed outbox rows on their topics: at once, and again whenever a retry, lease or deadline falls due. */
export class Relay {
  private readonly takers = new Map<BackgroundTopic, Taker>();
  private timer?: NodeJS.Timeout;
  private nextSweepAt = Infinity;
  private sweeping: Promise<void> = Promise.resolve();
  private running = false;

  constructor(
    private readonly database: Database,
    private readonly transport: Transport,
    private readonly metrics: Metrics,
    private readonly logger: Logger,
  ) {}

  async start(): Promise<void> {
    await resume(this.database);
    this.running = true;
    this.sweepIn(0);
  }

  async stop(): Promise<void> {
    this.running = false;
    clearTimeout(this.timer);
    await this.sweeping;
  }

  /** Nobody waits for this: if it fails, the row's lease ends and it is sent again. */
  send(envelope: Envelope): void {
    this.transport.send(envelope);
    // The sweeps then go on until this message, and all that follows from it, is done.
    this.sweepIn(POLL_MS);
  }

  serve(topic: BackgroundTopic, taker: Taker): void {
    this.takers.set(topic, taker);
  }

  /** Gives jobs that were just committed to their runner in this process, which saves it a load. False if it is busy. */
  hand(topic: BackgroundTopic, jobs: Job<unknown>[]): boolean {
    const taken = this.takers.get(topic)?.(jobs) ?? false;
    if (taken) this.metrics.consumed.inc({ topic, transport: 'process' });
    return taken;
  }

  async fail(failure: Failure): Promise<void> {
    const { ticketId, messages, error, delayMs } = failure;
    await failMessages(this.database, failure);
    if (delayMs !== null) return this.sweepIn(delayMs);
    for (const { topic } of messages) this.metrics.parked.inc({ topic });
    this.logger.error({ ticketId, error }, 'Parked a message that kept failing');
    this.send({ ticketId, topic: 'router' });
  }

  /** Brings the next sweep forward for a retry that is due sooner. */
  sweepIn(delayMs: number): void {
    const at = Date.now() + Math.max(delayMs, SHORTEST_PAUSE_MS);
    if (!this.running || at >= this.nextSweepAt) return;
    clearTimeout(this.timer);
    this.nextSweepAt = at;
    this.timer = setTimeout(() => (this.sweeping = this.sweeping.then(() => this.sweepNow())), at - Date.now() + 1);
  }

  private async sweepNow(): Promise<void> {
    this.nextSweepAt = Infinity;
    let pauseMs = POLL_MS;
    try {
      const due = await sweep(this.database);
      if (due.length >= SWEEP_SIZE) pauseMs = 0;
      // What another process stores meanwhile is watched by that process, or found after this rest if it stops.
      else if (due.length === 0 && (await isQuiet(this.database))) pauseMs = LEASE_MS;
      for (const { ticketId, topic, repeat } of due) {
        if (repeat) this.metrics.redelivered.inc({ topic });
        this.send({ ticketId, topic });
      }
    } catch (err) {
      this.logger.warn({ err }, 'Could not look for due messages');
    }
    this.sweepIn(pauseMs);
  }
}
