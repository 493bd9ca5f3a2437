import { TICKET_RUN, type Call, type Command, type FlowEvent, type FlowName, type Topic } from '../domain/messages';
import type { Order } from '../domain/order';
import { advance, startRun, type Context } from '../flow/flow';
import { backoff, causeOf, Outage } from '../platform/backoff';
import type { Policy } from '../policy/policy';
import { passOrdersOn, passedOrders } from './passed-orders';
import { PAUSED } from './sql/pause';
import { isFromStaff, type Changes, type Message, type StoredRun, type TicketFile } from './ticket-file';
import type { CallAnswer, Caller, Desk, Worker } from './worker';

const MOST_CALL_ATTEMPTS = 10;
const LONGEST_BACKOFF_MS = 60_000;
const MOST_STEPS = 1000;
/** These calls are woken when they can go on, so the delay only covers a lost wake-up. */
const WOKEN = { paused: { delayMs: 30_000, error: PAUSED }, until_woken: { delayMs: 5000 } };

interface Queued {
  worker: Worker;
  message: Message;
  attempts: number;
}

export interface TurnOptions {
  /** The flows that this turn runs itself. Messages for any other leave through the outbox. */
  workers: ReadonlyMap<Topic, Worker>;
  policy: Policy;
  retryBaseMs: number;
  /** A replay runs on the ticket's own date. */
  now?: () => number;
}

/**
 * Takes one ticket as far as it can go before something has to be durable. It changes only memory and reads
 * from the store, except for a write whose intent an earlier turn committed, so a lost race can simply be rerun.
 */
export class Turn implements Desk {
  readonly changes: Changes = {
    runs: new Set(),
    log: [],
    consumed: [],
    outgoing: [],
    ledger: new Set(),
    approvals: new Set(),
    payouts: [],
    replies: 0,
  };
  orders?: Promise<Order[]>;
  ordersSince: number;
  private readonly events: Queued[] = [];
  private readonly calls: Queued[] = [];

  constructor(
    readonly file: TicketFile,
    private readonly options: TurnOptions,
    readonly isStale: () => Promise<boolean>,
  ) {
    const now = (this.ordersSince = (options.now ?? Date.now)());
    // Staff go first, or work that was queued ahead of them would still be answered.
    file.messages.sort((a, b) => Number(isFromStaff(b)) - Number(isFromStaff(a)));
    file.messages = file.messages.filter(({ id, topic, body, attempts }) => {
      const worker = options.workers.get(topic);
      if (!worker) return true;
      this.changes.consumed.push(id);
      const passed = passedOrders(body, file, now);
      if (passed) [this.orders, this.ordersSince] = [Promise.resolve(passed.orders), passed.at];
      this.enqueue({ worker, message: body, attempts });
      return false;
    });
  }

  async play(): Promise<void> {
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      // Events go first, so that a retraction or a takeover voids a call that has not been made.
      const next = this.events.shift() ?? this.calls.shift();
      if (!next) return passOrdersOn(this);
      const { worker, message } = next;
      if (message.turn !== undefined && message.turn !== this.file.runs.get(message.run)?.turn) continue;
      const answer = 'event' in message ? message.event : await this.call(next, message.call);
      if (answer) this.step(worker, message.run, answer);
    }
    throw new Error(`A turn took more than ${MOST_STEPS} steps`);
  }

  private enqueue(queued: Queued): void {
    ('event' in queued.message ? this.events : this.calls).push(queued);
  }

  private context(run: number): Context {
    return { now: (this.options.now ?? Date.now)(), policy: this.options.policy, ticket: this.file.ticket, run };
  }

  private step(worker: Worker, number: number, event: FlowEvent): void {
    const { flow } = worker;
    const before = this.file.runs.get(number) ?? { attempts: 0, ...startRun(flow) };
    const context = this.context(number);
    const { run, commands } = advance(flow, before, event, context);
    this.update(number, { attempts: before.attempts, ...run });
    this.changes.log.push({
      at: context.now,
      run: number,
      flow: flow.name,
      kind: 'step',
      event,
      from: before.state,
      to: run.state,
      commands: commands.map(({ type }) => type),
      policy: context.policy.version,
    });
    for (const command of commands) this.obey(command, worker, context);
  }

  private update(number: number, run: StoredRun): void {
    this.file.runs.set(number, run);
    this.changes.runs.add(number);
  }

  private obey(command: Command, worker: Worker, { run, now }: Context): void {
    const { changes } = this;
    switch (command.type) {
      case 'tell_ticket':
        return this.send('router', { run: TICKET_RUN, event: command.event });
      case 'tell_request':
        return this.send(command.route, { run: command.number, event: command.event });
      case 'call': {
        const message = { run, turn: this.file.runs.get(run)!.turn, call: command.call };
        // The store hears of a write only once its intent is committed.
        if (command.afterCommit || command.call.type === 'perform')
          changes.outgoing.push({ topic: worker.flow.name, body: message, attempts: 0 });
        else this.enqueue({ worker, message, attempts: 0 });
        return;
      }
      case 'notify': {
        const { notification } = command;
        if (notification.type === 'ticket.replied') changes.replies++;
        changes.log.push({ at: now, run, flow: worker.flow.name, kind: 'notification', notification });
        changes.outgoing.push({ topic: 'dispatcher', body: notification, attempts: 0 });
        return;
      }
      case 'remember':
        changes.outgoing.push({ topic: 'memory', body: command.job, attempts: 0 });
        return;
      case 'close_approval': {
        const approval = this.file.approvals.find(({ id }) => id === command.approvalId);
        if (approval?.status !== 'pending' && approval?.status !== 'approved') return;
        approval.status = command.status;
        changes.approvals.add(approval);
      }
    }
  }

  private send(topic: FlowName, message: Message): void {
    const worker = this.options.workers.get(topic);
    if (worker) this.enqueue({ worker, message, attempts: 0 });
    else this.changes.outgoing.push({ topic, body: message, attempts: 0 });
  }

  /** A call that cannot be answered now goes back to the outbox, and the rest of the turn still commits. */
  private async call({ worker, message, attempts }: Queued, call: Call): Promise<FlowEvent | undefined> {
    const { retryBaseMs } = this.options;
    const topic = worker.flow.name;
    const context = this.context(message.run);
    const failures = attempts + 1;
    const parked = failures >= MOST_CALL_ATTEMPTS;
    const caller: Caller = {
      desk: this,
      lastAttempt: parked,
      ...context,
      notify: (notification) => this.obey({ type: 'notify', notification }, worker, context),
      record: (tool, outcome, detail) =>
        this.changes.log.push({ at: Date.now(), run: message.run, flow: topic, kind: 'tool', tool, outcome, detail }),
    };

    let answer: CallAnswer;
    try {
      answer = await worker.call(call, caller);
    } catch (thrown) {
      const error = causeOf(thrown);
      if (thrown instanceof Outage && !parked) {
        this.changes.outgoing.push({ topic, body: message, attempts, delayMs: thrown.afterMs, error });
        return undefined;
      }
      const run = this.file.runs.get(message.run)!;
      const delayMs = parked ? null : backoff(thrown, failures, retryBaseMs, LONGEST_BACKOFF_MS);
      this.update(message.run, { ...run, attempts: run.attempts + 1 });
      this.changes.log.push({
        at: Date.now(),
        run: message.run,
        flow: topic,
        kind: 'failure',
        call: call.type,
        error,
        parked,
      });
      this.changes.outgoing.push({ topic, body: message, attempts: failures, delayMs, error });
      if (parked) this.send('router', { run: TICKET_RUN, event: { type: 'parked' } });
      return undefined;
    }
    if (typeof answer !== 'string') return answer;
    const wait = answer === 'later' ? { delayMs: retryBaseMs } : WOKEN[answer];
    this.changes.outgoing.push({ topic, body: message, attempts, ...wait });
    return undefined;
  }
}
