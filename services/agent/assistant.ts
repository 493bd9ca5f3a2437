import { Counter } from 'prom-client';
import type { AgentCall, AgentEvent } from '../../libs/domain/agent';
import type { Relay } from '../../libs/engine/relay';
import type { CallAnswer, Caller, Wait } from '../../libs/engine/worker';
import { Memories } from '../../libs/memory/memories';
import { Scribe } from '../../libs/memory/scribe';
import { ModelExecutor } from '../../libs/model/executor';
import { MICROS_PER_DOLLAR } from '../../libs/model/prices';
import type { Database } from '../../libs/platform/database';
import type { Logger } from '../../libs/platform/logger';
import type { Metrics } from '../../libs/platform/metrics';
import type { Settings } from '../../libs/platform/settings';
import { hasUnreadMail } from '../../libs/tools/authorise';
import type { ToolExecutor } from '../../libs/tools/executor';
import { BadAnswer } from '../../libs/tools/order-reader';
import { customerTexts, type AgentData } from './agent-data';
import { LONGEST_TICKET } from './agent-steps';
import { briefOn } from './briefing';
import { loadKnowledge } from './knowledge';
import { Tasks, type Task } from './tasks';

export interface Collaborators {
  settings: Settings;
  database: Database;
  tools: ToolExecutor;
  logger: Logger;
  relay: Pick<Relay, 'send'>;
  metrics: Metrics;
}

const isBlockedReply = (event: AgentEvent): boolean =>
  (event.type === 'stopped' && event.reason === 'draft_blocked') ||
  (event.type === 'stepped' && event.entries.some((entry) => entry.kind === 'result' && entry.fault === 'draft'));

/** Answers the agent's calls where there is a model. */
export class Assistant {
  readonly model: ModelExecutor;
  readonly scribe: Scribe;
  private readonly memories: Memories;
  private readonly tasks: Tasks;
  private readonly stops: Counter<'reason'>;
  private readonly blocked: Counter;

  constructor(private readonly using: Collaborators) {
    const { settings, database, tools, metrics, logger } = using;
    this.model = new ModelExecutor(database, settings, metrics, logger);
    this.memories = new Memories(database);
    this.scribe = new Scribe(this.memories, this.model);
    const registers = [metrics.registry];
    this.tasks = new Tasks(settings, loadKnowledge(settings.KNOWLEDGE_DIR), tools);
    this.stops = new Counter({
      name: 'triage_agent_stops_total',
      help: 'Times that the agent stopped and a person got the ticket.',
      labelNames: ['reason'],
      registers,
    });
    this.blocked = new Counter({
      name: 'triage_agent_replies_blocked_total',
      help: 'Drafts that the check or the reviewer refused.',
      registers,
    });
  }

  async call(call: AgentCall, caller: Caller): Promise<CallAnswer> {
    const answer = await this.answer(call, caller).catch((error: unknown): AgentEvent => {
      if (error instanceof BadAnswer) return { type: 'stopped', reason: 'bad_store_answer', remark: error.message };
      throw error;
    });
    if (typeof answer === 'string') return answer;
    if (answer.type === 'stopped') this.stops.inc({ reason: answer.reason });
    if (isBlockedReply(answer)) this.blocked.inc();
    return answer;
  }

  private async answer(call: AgentCall, caller: Caller): Promise<AgentEvent | Wait> {
    const { file } = caller.desk;
    const data = file.runs.get(caller.run)!.data as AgentData;
    const written = customerTexts(data.log).join('');
    if (!/[\p{L}\p{N}]/u.test(written)) return { type: 'stopped', reason: 'no_flow', remark: 'It has no words.' };
    if (written.length > LONGEST_TICKET)
      return { type: 'stopped', reason: 'no_flow', remark: 'It is too long for the agent.' };
    if (call.type === 'brief') return briefOn(data, caller, this.using.tools, this.memories);

    // Staff may have taken over, or the customer may have said something that makes this call a waste.
    if (hasUnreadMail(file)) return 'later';
    return this.ask(this.tasks[call.task](data, caller), data, caller);
  }

  private async ask(
    { role, messages, take }: Task,
    data: AgentData,
    caller: Caller,
  ): Promise<AgentEvent | 'until_woken'> {
    const { settings, relay } = this.using;
    const ticketId = caller.ticket.id;
    const request = { ticketId, key: `${caller.run}.${data.step}`, role, messages };
    const late = caller.now - data.since > settings.AGENT_SECONDS * 1000;
    const outcome = await (late
      ? this.model.recorded(request)
      : this.model.ask(request, () => relay.send({ ticketId, topic: 'agent' })));

    if (outcome?.status === 'stopped') return { type: 'stopped', reason: outcome.reason, remark: outcome.remark };
    if (outcome?.status !== 'answered') return late ? { type: 'stopped', reason: 'time_budget' } : 'until_woken';
    const { answer } = outcome;
    const { stop, tokens, cost } = answer;
    caller.record('model', String(stop), {
      tier: role.name,
      model: answer.model,
      tokens,
      costUsd: cost / MICROS_PER_DOLLAR,
    });
    const declined = stop === 'refusal' || stop === 'model_context_window_exceeded';
    return declined ? { type: 'stopped', reason: 'model_refused' } : take(answer);
  }
}
