import { limitTo } from '../platform/limit';

const MOST_AT_ONCE = 512;
const MOST_WAITING = 10_000;

interface Lane {
  /** The job that is queued and has not begun, by name. A second wake-up for it has nothing to add. */
  waiting: Map<string, Promise<void>>;
  last: Promise<void>;
}

/** Runs the jobs of one ticket in turn, and those of different tickets side by side. Jobs must not throw. */
export class Lanes {
  private readonly lanes = new Map<string, Lane>();
  private readonly limit = limitTo(MOST_AT_ONCE);
  private closed = false;

  get isFull(): boolean {
    return this.lanes.size >= MOST_WAITING;
  }

  /** Whether a job of this ticket would begin at once. */
  isClear(ticketId: string): boolean {
    return this.lanes.size < MOST_AT_ONCE && !this.lanes.has(ticketId);
  }

  run(ticketId: string, name: string, job: () => Promise<void>): Promise<void> {
    // The backlog beyond this stays in the outbox, which sends it again.
    if (this.isFull && !this.lanes.has(ticketId)) return Promise.resolve();
    const lane = this.lanes.get(ticketId) ?? { waiting: new Map<string, Promise<void>>(), last: Promise.resolve() };
    this.lanes.set(ticketId, lane);
    const queued = lane.waiting.get(name);
    if (queued) return queued;

    const done: Promise<void> = lane.last.then(() =>
      this.limit(async () => {
        lane.waiting.delete(name);
        if (!this.closed) await job();
        if (lane.last === done) this.lanes.delete(ticketId);
      }),
    );
    lane.waiting.set(name, done);
    lane.last = done;
    return done;
  }

  /** Finishes the jobs under way. The others stay in the outbox. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.lanes.values()].map(({ last }) => last));
  }
}
