import { Counter, Gauge, type Registry } from 'prom-client';
import { reportOnScrape } from '../monitoring/scraped-gauges';
import type { Database } from '../platform/database';
import { SPENT_TODAY } from './call-book';
import { MICROS_PER_DOLLAR } from './prices';
import type { ModelAnswer } from './request';

const COST_PER_RESOLVED = `
  SELECT sum(cost)::float8 / nullif(count(DISTINCT ticket_id) FILTER (
    WHERE (SELECT status FROM tickets WHERE id = ticket_id) = 'resolved'), 0) AS micros
  FROM model_calls WHERE created_at > now() - interval '1 day'`;

export class ModelMetrics {
  private readonly calls: Counter<'role' | 'outcome'>;
  private readonly tokens: Counter<'role' | 'kind'>;
  private readonly cost: Counter<'role'>;

  constructor(registry: Registry, database: Database, dailyCapUsd: number) {
    const registers = [registry];
    const counter = <Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> =>
      new Counter({ name: `triage_model_${name}_total`, help, labelNames, registers });
    const dollars = (name: string, help: string, query: string): void =>
      reportOnScrape(registry, () => database.orm.query<{ micros: number | null }[]>(query), [
        { name: `model_${name}_dollars`, help, pick: ([row]) => (row?.micros ?? NaN) / MICROS_PER_DOLLAR },
      ]);

    this.calls = counter('calls', 'Model calls by stop reason, or "failed".', ['role', 'outcome']);
    this.tokens = counter('tokens', 'Tokens of answered calls. Cache hits are of kind cacheRead.', ['role', 'kind']);
    this.cost = counter('cost_dollars', 'The cost of answered calls.', ['role']);
    dollars('spent_today', 'Spent or reserved today (UTC) by all replicas.', SPENT_TODAY);
    dollars('cost_per_resolved_ticket', 'Of the tickets that used a model in the last day.', COST_PER_RESOLVED);
    new Gauge({ name: 'triage_model_daily_cap_dollars', help: 'AGENT_DAILY_USD.', registers }).set(dailyCapUsd);
  }

  answered(role: string, { stop, tokens, cost }: ModelAnswer): void {
    this.calls.inc({ role, outcome: String(stop) });
    this.cost.inc({ role }, cost / MICROS_PER_DOLLAR);
    for (const [kind, count] of Object.entries(tokens)) this.tokens.inc({ role, kind }, count);
  }

  failed(role: string): void {
    this.calls.inc({ role, outcome: 'failed' });
  }
}
