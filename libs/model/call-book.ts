import type { EntityManager } from 'typeorm';
import { TODAY } from '../engine/sql/fragments';
import { json, type Database } from '../platform/database';
import type { Settings } from '../platform/settings';
import { MICROS_PER_DOLLAR, promptTokens } from './prices';
import type { ModelAnswer, ModelOutcome, ModelRequest, ModelStop } from './request';

export interface Use {
  cost: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Reservation extends Use {
  status: 'reserved';
  ticketId: string;
  key: string;
  attempt: number;
}

interface CallRow {
  key: string;
  role: string;
  /** `failed` may be tried again; `rejected` may not. */
  status: 'reserved' | 'answered' | 'failed' | 'rejected';
  cost: number;
  tokens: number;
  answer: ModelAnswer | null;
  error: string | null;
  /** Some process is making this call, or its retry is not due. */
  busy: boolean;
}

export type Budgets = Pick<Settings, 'AGENT_TOKENS' | 'AGENT_TICKET_USD' | 'AGENT_DAILY_USD'>;

const MOST_ATTEMPTS = 4;
const BUDGET_LOCK = 7_241_004;

const CALLS = `
  SELECT key, role, status, cost, input_tokens + output_tokens AS tokens, error, busy_until > now() AS busy,
    CASE WHEN key = $2 THEN answer END AS answer
  FROM model_calls WHERE ticket_id = $1 ORDER BY attempt`;

export const SPENT_TODAY = `SELECT coalesce(sum(total), 0)::float8 AS micros FROM model_spend WHERE day = ${TODAY}`;

const RESERVE = `
  WITH spent AS (
    INSERT INTO model_spend VALUES (${TODAY}, $6::integer)
    ON CONFLICT (day) DO UPDATE SET total = model_spend.total + excluded.total
  )
  INSERT INTO model_calls (ticket_id, key, attempt, role, model, cost, input_tokens, output_tokens, busy_until)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now() + $9 * interval '1 millisecond')`;

const SETTLE = {
  name: 'settle_model_call',
  text: `
    WITH settled AS (
      UPDATE model_calls SET status = $5, cost = $6, input_tokens = $7, output_tokens = $8, answer = $9,
        error = $10::json #>> '{}', busy_until = now() + $11 * interval '1 millisecond'
      WHERE ticket_id = $1 AND key = $2 AND attempt = $3 AND status = 'reserved'
      RETURNING (created_at AT TIME ZONE 'UTC')::date AS day, cost - $4 AS change
    )
    UPDATE model_spend SET total = total + change FROM settled WHERE model_spend.day = settled.day`,
};

/** What the earlier attempts at a call decide, if anything. */
function outcomeOf(attempts: CallRow[]): ModelOutcome | undefined {
  const answer = attempts.find((row) => row.answer)?.answer;
  if (answer) return { status: 'answered', answer };
  const last = attempts.at(-1);
  if (!last) return undefined;
  const spent = last.status === 'rejected' || attempts.length >= MOST_ATTEMPTS;
  if (last.busy && (last.status === 'reserved' || !spent)) return { status: 'waiting' };
  return spent ? { status: 'stopped', reason: 'model_unavailable', remark: last.error ?? undefined } : undefined;
}

/** The record of every model call, which is also what the budgets are counted from. */
export class CallBook {
  constructor(
    private readonly database: Database,
    private readonly budgets: Budgets,
  ) {}

  /** The recorded outcome, without reserving anything. */
  async look({ ticketId, key }: ModelRequest): Promise<ModelOutcome | undefined> {
    const calls = await this.database.orm.query<CallRow[]>(CALLS, [ticketId, key]);
    return outcomeOf(calls.filter((call) => call.key === key));
  }

  /** Sets the worst case aside, unless there is an outcome already. A process that dies leaves it spent. */
  reserve(request: ModelRequest, model: string, worst: Use, leaseMs: number): Promise<Reservation | ModelOutcome> {
    const { ticketId, key, role } = request;
    return this.database.orm.transaction(async (manager) => {
      // Replicas take turns here, so that no two spend the same dollar or make the same call.
      await manager.query('SELECT pg_advisory_xact_lock($1)', [BUDGET_LOCK]);
      const calls = await manager.query<CallRow[]>(CALLS, [ticketId, key]);
      const attempts = calls.filter((call) => call.key === key);
      const outcome = outcomeOf(attempts);
      if (outcome) return outcome;
      const reason = await this.exceeded(request, worst, calls, manager);
      if (reason) return { status: 'stopped', reason };

      const attempt = attempts.length + 1;
      const use = [worst.cost, worst.inputTokens, worst.outputTokens];
      await manager.query(RESERVE, [ticketId, key, attempt, role.name, model, ...use, leaseMs]);
      return { status: 'reserved', ticketId, key, attempt, ...worst };
    });
  }

  recordAnswer(reservation: Reservation, answer: ModelAnswer): Promise<void> {
    const { cost, tokens } = answer;
    return this.settle(reservation, ['answered', cost, promptTokens(tokens), tokens.output, json(answer), null, 0]);
  }

  /** With no `retryInMs`, the call is not made again. */
  recordFailure(reservation: Reservation, error: string, billed: boolean, retryInMs?: number): Promise<void> {
    const use = billed ? [reservation.cost, reservation.inputTokens, reservation.outputTokens] : [0, 0, 0];
    const status = retryInMs === undefined ? 'rejected' : 'failed';
    return this.settle(reservation, [status, ...use, null, json(error), retryInMs ?? 0]);
  }

  private async settle({ ticketId, key, attempt, cost }: Reservation, columns: unknown[]): Promise<void> {
    await this.database.run(SETTLE, [ticketId, key, attempt, cost, ...columns]);
  }

  private async exceeded(
    { key, role }: ModelRequest,
    worst: Use,
    calls: CallRow[],
    manager: EntityManager,
  ): Promise<ModelStop | undefined> {
    const { AGENT_TOKENS, AGENT_TICKET_USD, AGENT_DAILY_USD } = this.budgets;
    const used = (column: 'cost' | 'tokens'): number => calls.reduce((sum, call) => sum + call[column], 0);
    const steps = new Set(calls.filter((call) => call.role === role.name).map((call) => call.key)).add(key);
    if (steps.size > role.mostCalls) return 'step_budget';
    if (used('tokens') + worst.inputTokens + worst.outputTokens > AGENT_TOKENS) return 'token_budget';
    if (used('cost') + worst.cost > AGENT_TICKET_USD * MICROS_PER_DOLLAR) return 'cost_budget';
    const [today] = await manager.query<[{ micros: number }]>(SPENT_TODAY);
    return today.micros + worst.cost > AGENT_DAILY_USD * MICROS_PER_DOLLAR ? 'daily_budget' : undefined;
  }
}
