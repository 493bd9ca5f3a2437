import { setTimeout as sleep } from 'node:timers/promises';
import type { BackgroundTopic } from '../domain/messages';
import { causeOf } from '../platform/backoff';
import { Batcher } from '../platform/batcher';
import type { Database } from '../platform/database';
import type { Logger } from '../platform/logger';
import { Lanes } from './lanes';
import type { Relay } from './relay';
import { finishJobs, loadJobs, type Job } from './sql/jobs';

const GATHER_MS = 25;

export interface JobHandler<Body> {
  topic: BackgroundTopic;
  /** Runs at least once. */
  run(job: Job<Body>): Promise<void>;
  /** The wait before the next attempt. Null parks the job and gives its ticket to a person. */
  retryIn(error: unknown, failures: number): number | null;
}

/** Runs a background topic's jobs. A ticket's jobs of one type keep their order, and hold up no other type. */
export class JobRunner<Body extends { type: string }> {
  private readonly lanes = new Lanes();
  private readonly loads: Batcher<string, Job<Body>[]>;
  private readonly finishes: Batcher<Job<Body>, void>;
  private gathering?: Promise<void>;

  constructor(
    database: Database,
    private readonly relay: Relay,
    private readonly logger: Logger,
    private readonly handler: JobHandler<Body>,
  ) {
    this.loads = new Batcher((ticketIds) => loadJobs(database, handler.topic, ticketIds));
    this.finishes = new Batcher((jobs) => finishJobs(database, jobs));
    relay.serve(handler.topic, (jobs) => this.take(jobs as Job<Body>[]));
  }

  async handle(ticketIds: string[]): Promise<void> {
    await Promise.all(ticketIds.map((ticketId) => this.lanes.run(ticketId, 'stored', () => this.work(ticketId))));
  }

  stop(): Promise<void> {
    return this.lanes.close();
  }

  /** Jobs that had to wait might meanwhile be done elsewhere, or erased. */
  private take(jobs: Job<Body>[]): boolean {
    const ticketId = jobs[0]!.ticket.id;
    if (!this.lanes.isClear(ticketId)) return false;
    void this.lanes.run(ticketId, 'handed', () => this.work(ticketId, jobs));
    return true;
  }

  private async work(ticketId: string, handed?: Job<Body>[]): Promise<void> {
    try {
      const jobs = handed ?? (await this.loads.add(ticketId));
      for (const type of new Set(jobs.map(({ body }) => body.type)))
        await this.inOrder(
          jobs.filter(({ body }) => body.type === type),
          handed?.length === 1,
        );
    } catch (err) {
      this.logger.warn({ err, ticketId }, 'A job must wait');
    }
  }

  /** The end of an `unhurried` job, which no topic waits for, is recorded together with the next few. */
  private async inOrder(jobs: Job<Body>[], unhurried: boolean): Promise<void> {
    const { topic } = this.handler;
    for (const [index, job] of jobs.entries()) {
      try {
        await this.handler.run(job);
      } catch (thrown) {
        const failure = { ticketId: job.ticket.id, error: causeOf(thrown) };
        this.logger.warn({ ...failure, topic }, 'A job failed');
        const messages = jobs.slice(index).map(({ id }) => ({ id, topic }));
        return this.relay.fail({ ...failure, messages, delayMs: this.handler.retryIn(thrown, job.attempts + 1) });
      }
      if (unhurried) await (this.gathering ??= sleep(GATHER_MS).then(() => (this.gathering = undefined)));
      await this.finishes.add(job);
    }
  }
}
