import { isBackground, type FlowName, type Topic } from '../domain/messages';
import { countTurn } from '../monitoring/count-turn';
import { backoff, causeOf } from '../platform/backoff';
import { Batcher } from '../platform/batcher';
import { blamesRow, type Database } from '../platform/database';
import { limitTo } from '../platform/limit';
import type { Logger } from '../platform/logger';
import type { Metrics } from '../platform/metrics';
import type { Policies } from '../policy/policies';
import { asCommitted, jobsOf } from './committed';
import { InTray } from './in-tray';
import { Lanes } from './lanes';
import type { Relay } from './relay';
import { commitTurns, lostRace, type Receipt } from './sql/commit';
import { loadFiles, type Loaded, type LoadedFile, type Wanted } from './sql/load';
import { FORMAT, type Changes } from './ticket-file';
import { Turn } from './turn';
import type { Worker } from './worker';

const MOST_RACES = 20;
const MOST_TURN_ATTEMPTS = 4;
const LONGEST_BACKOFF_MS = 60_000;
const MOST_LARGE_AT_ONCE = 4;

export interface EngineOptions {
  policies: Policies;
  retryBaseMs: number;
  /** Without a broker between them, the flows of one ticket share a turn and its commit. */
  inProcess: boolean;
}

/** Runs flows: load a ticket, play a turn, commit it with others, then send what it produced. */
export class Engine {
  readonly inTray = new InTray();
  private readonly workers = new Map<Topic, Worker>();
  private readonly lanes = new Lanes();
  private readonly largeTickets = limitTo(MOST_LARGE_AT_ONCE);
  private readonly loads: Batcher<Wanted, Loaded>;
  private readonly commits: Batcher<Turn, Receipt | undefined>;

  constructor(
    database: Database,
    private readonly relay: Relay,
    private readonly metrics: Metrics,
    private readonly logger: Logger,
    private readonly options: EngineOptions,
  ) {
    this.loads = new Batcher(
      (wanted) => loadFiles(database, wanted, options.policies.latest.replies.perSenderPerHour),
      blamesRow,
    );
    this.commits = new Batcher((turns) => commitTurns(database, turns), blamesRow);
  }

  serve(worker: Worker): void {
    this.workers.set(worker.flow.name, worker);
  }

  /** Handles what the outbox holds for this ticket on this topic. What it cannot finish stays there. */
  handle(topic: FlowName, ticketId: string): Promise<void> {
    const { inProcess } = this.options;
    const workers = inProcess ? this.workers : new Map([[topic, this.workers.get(topic)!]]);
    return this.lanes.run(ticketId, inProcess ? 'all' : topic, () =>
      this.work(ticketId, workers).catch((err: unknown) => this.logger.warn({ err, ticketId }, 'A turn must wait')),
    );
  }

  serves(topic: Topic): boolean {
    return this.workers.has(topic);
  }

  get isFull(): boolean {
    return this.lanes.isFull;
  }

  stop(): Promise<void> {
    return this.lanes.close();
  }

  private async work(ticketId: string, workers: ReadonlyMap<Topic, Worker>, large = false): Promise<void> {
    const load = (): Promise<Loaded> => this.loads.add({ ticketId, large });
    let inHand = this.inTray.take(ticketId, workers);
    for (let races = 0; races < MOST_RACES;) {
      const file: Loaded = inHand ?? (await load());
      inHand = undefined;
      if (file?.withheld) return this.largeTickets(() => this.work(ticketId, workers, true));
      const messages = file?.messages.filter(({ topic }) => workers.has(topic)) ?? [];
      if (!file || messages.length === 0) return;
      if (file.format > FORMAT) throw new Error('The ticket was stored by a newer release');

      const isStale = (): Promise<boolean> =>
        load().then((now) => now?.version !== file.version || now.writesPaused !== file.writesPaused);
      const { policies, retryBaseMs } = this.options;
      const turn = new Turn(file, { policy: await policies.since(file.policyVersion), retryBaseMs, workers }, isStale);
      let played = false;
      try {
        await turn.play();
        played = true;
        const receipt = await this.commits.add(turn);
        if (!receipt) {
          races++;
          continue;
        }
        inHand = receipt.wasSlow ? undefined : asCommitted(file, turn.changes, receipt);
        if (this.follow(file, turn.changes, receipt, workers)) continue;
        if (!large && inHand?.messages.some(({ topic, body }) => 'event' in body && this.serves(topic)))
          this.inTray.put(inHand);
        return;
      } catch (thrown) {
        // A database that is away is no fault of the message.
        if (played && !blamesRow(thrown)) throw thrown;
        if (lostRace(thrown)) {
          races++;
          continue;
        }
        const failures = Math.max(...messages.map(({ attempts }) => attempts)) + 1;
        const wait = backoff(thrown, failures, this.options.retryBaseMs, LONGEST_BACKOFF_MS);
        this.logger.error({ err: thrown, ticketId }, 'A turn failed');
        return this.relay.fail({
          ticketId,
          messages,
          error: causeOf(thrown),
          delayMs: failures < MOST_TURN_ATTEMPTS ? wait : null,
        });
      }
    }
  }

  /** Sends what a committed turn produced. True if some of it is for these workers, who then go straight on. */
  private follow(file: LoadedFile, changes: Changes, receipt: Receipt, workers: ReadonlyMap<Topic, Worker>): boolean {
    const ticketId = file.ticket.id;
    countTurn(this.metrics, ticketId, changes.log);
    for (const entry of changes.log) {
      if (entry.kind === 'failure')
        this.logger[entry.parked ? 'error' : 'warn']({ ticketId, ...entry }, 'A call failed');
    }

    const topics = new Set<Topic>();
    for (const { topic, delayMs } of changes.outgoing) {
      if (delayMs === undefined) topics.add(topic);
      else if (delayMs !== null) this.relay.sweepIn(delayMs);
    }
    for (const topic of topics) {
      if (workers.has(topic)) continue;
      const handed =
        this.options.inProcess &&
        isBackground(topic) &&
        !file.hasJobs &&
        this.relay.hand(topic, jobsOf(topic, file, changes, receipt));
      if (!handed) this.relay.send({ ticketId, topic });
    }
    return [...topics].some((topic) => workers.has(topic));
  }
}
