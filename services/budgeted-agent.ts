import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TODAY } from '../libs/engine/sql/fragments';
import { MICROS_PER_DOLLAR } from '../libs/model/prices';
import { Database } from '../libs/platform/database';
import { createLogger } from '../libs/platform/logger';
import { Metrics } from '../libs/platform/metrics';
import type { Settings } from '../libs/platform/settings';
import type { AgentAnswers } from '../libs/replay/rehearsal';
import type { ToolExecutor } from '../libs/tools/executor';
import { Assistant } from './agent/assistant';

const POLL_MS = 50;
const SPENT = `
  SELECT coalesce(sum(total), 0)::float8 AS ever, coalesce(sum(total) FILTER (WHERE day < ${TODAY}), 0)::float8 AS earlier
  FROM model_spend`;

export interface BudgetedAgent {
  answer: AgentAnswers;
  /** Gives the dollars spent. */
  close(): Promise<number>;
}

/** The real agent for a replay. Its calls are reserved and counted in a database of their own, which is thrown away. */
export async function openBudgetedAgent(installed: Settings, dollars: number): Promise<BudgetedAgent> {
  if (!installed.ANTHROPIC_API_KEY) throw new Error('--budget needs ANTHROPIC_API_KEY.');
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'triage-replay-'));
  const settings = { ...installed, DATA_DIR, DATABASE_URL: undefined, AGENT_DAILY_USD: dollars };
  const logger = createLogger('silent');
  const database = await Database.open(settings, logger);
  const spent = async (when: 'ever' | 'earlier'): Promise<number> =>
    (await database.orm.query<Record<string, number>[]>(SPENT))[0]![when]! / MICROS_PER_DOLLAR;
  // A waiting call is polled, so nobody needs waking.
  const relay = { send: (): void => undefined };

  // Each policy's replay has tools of its own.
  const assistants = new Map<ToolExecutor, Assistant>();
  return {
    async answer(call, caller, tools) {
      const assistant =
        assistants.get(tools) ?? new Assistant({ settings, database, tools, relay, metrics: new Metrics(), logger });
      assistants.set(tools, assistant);
      for (const started = Date.now(); ; await sleep(POLL_MS)) {
        // The budget is for the whole replay, even one that runs past midnight.
        settings.AGENT_DAILY_USD = dollars - (await spent('earlier'));
        const answer = await assistant.call(call, { ...caller, now: caller.now + Date.now() - started });
        if (answer !== 'until_woken') return answer;
      }
    },
    async close() {
      await Promise.all([...assistants.values()].map(({ model }) => model.stop()));
      const total = await spent('ever');
      await database.close();
      rmSync(DATA_DIR, { recursive: true });
      return total;
    },
  };
}
