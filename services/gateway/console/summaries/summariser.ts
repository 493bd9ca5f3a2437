import { Inject, Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '../../../../libs/platform/database';
import type { Logger } from '../../../../libs/platform/logger';
import { LOGGER } from '../../../../libs/platform/tokens';
import { nextChanges, storeSummaries, summariesOf } from './sql';

/** While tickets are being worked on, it rests `rest` times as long as it ran. With nothing to do, it pauses. */
const WATCHED = { rest: 4, pauseMs: 1000 };
const UNWATCHED = { rest: 40, pauseMs: 15_000 };
const WATCHED_FOR_MS = 60_000;

/** Follows the log to keep search and the overview up to date, in batches that give way to tickets. */
@Injectable()
export class Summariser implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private timer?: NodeJS.Timeout;
  private round?: Promise<void>;
  private stopped = false;
  private head?: string | null;
  private watchedUntil = 0;

  constructor(
    private readonly database: Database,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.runIn(UNWATCHED.pauseMs);
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.round;
  }

  /** Somebody is looking, so changes are picked up sooner for a while. */
  hurry(): void {
    if (Date.now() > this.watchedUntil && !this.round) this.runIn(0);
    this.watchedUntil = Date.now() + WATCHED_FOR_MS;
  }

  private runIn(delayMs: number): void {
    clearTimeout(this.timer);
    if (!this.stopped) this.timer = setTimeout(() => (this.round = this.run()), delayMs).unref();
  }

  private async run(): Promise<void> {
    const pauseMs = await this.summariseBatch().catch((err: unknown) => {
      this.logger.warn({ err }, 'Could not bring search and the overview up to date');
      return UNWATCHED.pauseMs;
    });
    this.round = undefined;
    this.runIn(pauseMs);
  }

  /** Gives the pause before the next. */
  private async summariseBatch(): Promise<number> {
    const started = performance.now();
    const changes = await nextChanges(this.database);
    const busy = changes.head !== this.head;
    this.head = changes.head;
    const { rest, pauseMs } = Date.now() < this.watchedUntil ? WATCHED : UNWATCHED;
    if (changes.ids.length === 0) return pauseMs;
    await storeSummaries(this.database, changes, await summariesOf(this.database, changes.ids));
    return busy ? Math.min((performance.now() - started) * rest, UNWATCHED.pauseMs) : 0;
  }
}
