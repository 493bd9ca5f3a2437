import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { HANDOVER_REASONS } from '../domain/handover';
import { FLOW_NAMES, TOPICS } from '../domain/messages';
import { ROUTES } from '../domain/request';
import { TICKET_STATUSES } from '../domain/ticket';
import { writeInputs } from '../domain/write';
import { Tally, type Grid } from '../monitoring/tally';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const RESOLUTION_BUCKETS = [0.1, 0.25, 0.5, 1, 2.5, 10, 30, 5 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY];

/** prom-client's gauges whose names are those of counters. */
const MISNAMED = ['handles', 'requests', 'resources'].map((kind) => `triage_nodejs_active_${kind}_total`);
/** These need a timer that keeps waking an idle process, and they count its period as lag. */
const SAMPLED = ['min', 'max', 'mean', 'stddev', 'p50', 'p90', 'p99'].map(
  (figure) => `triage_nodejs_eventloop_lag_${figure}_seconds`,
);

/** What this process counts. Every label's values come from the code, never from a ticket. */
export class Metrics {
  readonly registry = new Registry();
  readonly ticketsAccepted = new Counter({
    name: 'triage_tickets_accepted_total',
    help: 'Tickets stored by the gateway.',
    registers: [this.registry],
  });
  readonly refusals = this.tally('http_refusals', 'HTTP requests that were told to come back later.', {
    status: ['429', '503'],
  });
  readonly routed = this.tally('requests_routed', 'Requests, by where they went and what decided.', {
    route: ROUTES,
    tier: ['rules', 'local', 'model', 'agent'],
  });
  readonly outcomes = this.tally('ticket_outcomes', 'Times that work on a ticket ended, by its status then.', {
    status: TICKET_STATUSES.filter((status) => status !== 'processing'),
  });
  readonly resolution = new Histogram({
    name: 'triage_ticket_resolution_seconds',
    help: "From a ticket's arrival to its resolution, waits for the customer and for approval included.",
    buckets: RESOLUTION_BUCKETS,
    registers: [this.registry],
  });
  readonly handovers = this.tally('handovers', 'Reasons given to the person who gets a ticket.', {
    reason: Object.keys(HANDOVER_REASONS),
  });
  readonly transitions = this.tally('flow_transitions', 'Committed changes of state.', { flow: [], to: [] });
  readonly toolCalls = this.tally('tool_calls', 'Tool calls by outcome.', {
    tool: Object.keys(writeInputs),
    outcome: ['allowed', 'needs_approval', 'approved', 'denied', 'done', 'failed', 'unknown'],
  });
  readonly callFailures = this.tally('call_failures', 'Attempts at a call that threw.', { flow: FLOW_NAMES });
  readonly agentSteps = this.tally('agent_steps', "The loop's steps, by whether the model called a tool.", {
    kind: ['tool', 'no_tool'],
  });
  readonly consumed = this.tally('messages_consumed', 'Messages taken from a topic.', { topic: [], transport: [] });
  readonly redelivered = this.tally('messages_redelivered', 'Messages sent again for a retry or an expired lease.', {
    topic: TOPICS,
  });
  readonly parked = this.tally('messages_parked', 'Messages set aside after repeated failure.', { topic: TOPICS });
  readonly deliveries = this.tally('webhook_deliveries', 'Attempts to post an event.', {
    outcome: ['delivered', 'kept', 'failed'],
  });

  constructor(services: readonly string[] = []) {
    collectDefaultMetrics({ register: this.registry, prefix: 'triage_', eventLoopMonitoringPrecision: HOUR * 1000 });
    for (const name of [...MISNAMED, ...SAMPLED]) this.registry.removeSingleMetric(name);
    this.registry.registerMetric(
      new Counter({
        name: 'triage_nodejs_eventloop_busy_seconds_total',
        help: 'Time that the main thread was at work.',
        registers: [],
        collect() {
          this.reset();
          this.inc(performance.eventLoopUtilization().active / 1000);
        },
      }),
    );
    const running = new Gauge({
      name: 'triage_service_info',
      help: 'One for each service that this process runs.',
      labelNames: ['name'],
      registers: [this.registry],
    });
    for (const name of services) running.set({ name }, 1);
  }

  private tally<Label extends string>(name: string, help: string, known: Grid<Label>): Tally<Label> {
    return new Tally(this.registry, `triage_${name}_total`, help, known);
  }
}
