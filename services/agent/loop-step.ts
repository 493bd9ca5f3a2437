import { isDeepStrictEqual } from 'node:util';
import type { AgentEvent, Entry, Fault, ReplyDraft } from '../../libs/domain/agent';
import { basisOf } from '../../libs/domain/basis';
import type { HandoverReason } from '../../libs/domain/handover';
import type { Order } from '../../libs/domain/order';
import type { Write } from '../../libs/domain/write';
import type { Caller } from '../../libs/engine/worker';
import { checkShape, untrusted } from '../../libs/model/prompting';
import type { ModelAnswer } from '../../libs/model/request';
import { writeContracts } from '../../libs/tools/contracts';
import type { ToolExecutor } from '../../libs/tools/executor';
import { callsIn, sinceCustomerWrote, type AgentData, type ToolUse } from './agent-data';
import { withDraft } from './agent-steps';
import { rulesOf, visibleOrders } from './briefing';
import { unbackedIn } from './grounding';
import type { Knowledge } from './knowledge';
import { checkPlan } from './plan';
import { showMoney, showOrder } from './shown';
import { GOODWILL_SHARES, isTool, TOOLS, type ToolInput, type ToolName } from './tools';

const MOST_IDLE_STEPS = 3;
const NO_SUCH_ORDER = 'There is no such order for this sender.';
const LAST_TRY: Partial<Record<Fault, HandoverReason>> = { plan: 'plan_invalid', draft: 'draft_blocked' };

type ModelEntry = Extract<Entry, { kind: 'model' }>;
type Result = Extract<Entry, { kind: 'result' }>;

/** What a tool comes to: a result for the model to read, or an event that moves the flow elsewhere. */
type Done =
  | (Omit<Result, 'kind' | 'callId'> & Pick<Extract<AgentEvent, { type: 'stepped' }>, 'shown' | 'goodwill'>)
  | Extract<AgentEvent, { type: 'delegated' | 'drafted' | 'stopped' }>;

const refuse = (text: string, fault: Fault = 'call'): Done => ({ text, fault });

/** Whether the latest steps were all refused, or brought only what the model had read before. */
function isIdling(results: Result[]): boolean {
  const idle = results.map(
    ({ fault, text }, index) => fault || results.findIndex((other) => other.text === text) < index,
  );
  return idle.length >= MOST_IDLE_STEPS && idle.slice(-MOST_IDLE_STEPS).every(Boolean);
}

/** The reason to stop instead of letting the model read this result, if there is one. */
export function reasonToStop(log: Entry[], result: Result): HandoverReason | undefined {
  const earlier = sinceCustomerWrote(log).filter((entry) => entry.kind === 'result');
  const again =
    result.fault && earlier.some(({ fault }) => fault === result.fault) ? LAST_TRY[result.fault] : undefined;
  return again ?? (isIdling([...earlier, result]) ? 'agent_stuck' : undefined);
}

/** Checks one answer of the loop's model and runs its tool. Nothing here writes, so it can be run again. */
export class LoopStep {
  private entries: Entry[] = [];

  constructor(
    private readonly data: AgentData,
    private readonly caller: Caller,
    private readonly tools: ToolExecutor,
    private readonly knowledge: Knowledge,
  ) {}

  async take({ stop, content }: ModelAnswer, binding: Pick<ModelEntry, 'setup' | 'folded'>): Promise<AgentEvent> {
    // The API refuses an empty text block, even one of its own.
    const kept = content.filter((block) => block.type !== 'text' || block.text?.trim());
    const entry: ModelEntry = { kind: 'model', content: kept, ...binding };
    const [call, ...extra] = callsIn([entry]);
    if (stop === 'max_tokens' || stop === 'schema_enforcement_failed')
      return this.eventOf(refuse('Your answer was cut off or malformed, and was dropped. Keep it shorter.'));
    if (!call) return this.eventOf(refuse('Your answer called no tool, and was dropped. Call one, such as finish.'));

    const unrun = extra.map(({ id }): Entry => ({
      kind: 'result',
      callId: id,
      text: 'Not run: one call a step.',
      fault: 'call',
    }));
    this.entries = [entry, ...unrun];
    const done = await this.run(call);
    const outcome = 'type' in done ? (done.type === 'stopped' ? done.reason : 'done') : done.fault ? 'refused' : 'done';
    const why = 'fault' in done ? done.text : undefined;
    this.caller.record(`agent_${isTool(call.name) ? call.name : 'unknown'}`, outcome, { input: call.input, why });
    return this.eventOf(done, call.id);
  }

  private eventOf(done: Done, callId?: string): AgentEvent {
    if ('type' in done) return done;
    const { text, fault, ...found } = done;
    const result: Result = { kind: 'result', callId, text, fault };
    const reason = reasonToStop(this.data.log, result);
    if (reason) return { type: 'stopped', reason, remark: fault && text };
    return { type: 'stepped', entries: [...this.entries, result], ...found };
  }

  private async run({ name, input }: ToolUse): Promise<Done> {
    if (!isTool(name)) return refuse(`There is no such tool. The tools are ${Object.keys(TOOLS).join(', ')}.`);
    const checked = checkShape<unknown>(TOOLS[name].input, input);
    if ('fault' in checked) return refuse(checked.fault, name === 'delegate' ? 'plan' : 'call');

    const tools: { [Name in ToolName]: (input: ToolInput<Name>) => Done | Promise<Done> } = {
      find_orders: ({ orderId }) => this.findOrders(orderId),
      delegate: ({ requests }) => this.delegate(requests),
      propose_goodwill: (proposal) => this.proposeGoodwill(proposal),
      ask_customer: (question) => this.draft({ ...question, asks: true }),
      finish: (reply) => this.draft({ ...reply, asks: false }),
      hand_over: ({ summary }) => ({
        type: 'stopped',
        reason: 'agent_handed_over',
        remark: `Model-written: ${summary}`,
      }),
    };
    const repeats = callsIn(sinceCustomerWrote(this.data.log)).some(
      (earlier) => earlier.name === name && isDeepStrictEqual(earlier.input, input),
    );
    const done = await tools[name](checked.value as never);
    // A plan or a draft that fails again has a more telling reason of its own.
    const failsAgain = 'fault' in done && done.fault !== 'call';
    return repeats && !failsAgain ? { type: 'stopped', reason: 'agent_repeated' } : done;
  }

  /** Another customer's order is answered exactly as one that does not exist. */
  private async read(orderId?: string): Promise<Order[]> {
    const orders = await this.tools.findOrders({ orderIds: orderId ? [orderId] : undefined }, this.caller);
    return visibleOrders(orders, this.data, this.caller);
  }

  private async findOrders(orderId?: string): Promise<Done> {
    const shown = (await this.read(orderId)).map((order) => showOrder(order, this.caller));
    return orderId && shown.length === 0 ? refuse(NO_SUCH_ORDER) : { text: untrusted('orders', shown), shown };
  }

  private delegate(planned: ToolInput<'delegate'>['requests']): Done {
    const plan = checkPlan(planned, this.data);
    if ('fault' in plan) return refuse(plan.fault, 'plan');
    return { type: 'delegated', entries: this.entries, requests: plan.value };
  }

  private async proposeGoodwill({ orderId, size }: ToolInput<'propose_goodwill'>): Promise<Done> {
    if (this.data.action) return refuse('A goodwill refund is proposed already.');
    const [order] = await this.read(orderId);
    if (!order) return refuse(NO_SUCH_ORDER);
    const amount = size === 'shipping' ? order.shipping : Math.floor(order.total * GOODWILL_SHARES[size]);
    const input = { orderId, amount, currency: order.currency, reason: 'goodwill' as const, items: [] };
    const { schemas, possible } = writeContracts.refund;
    if (!schemas.input.safeParse(input).success || !possible(input, order))
      return refuse('The order leaves nothing to refund.');
    const write: Write<'refund'> = { tool: 'refund', input };
    const text = `A supervisor will be asked for ${showMoney(input)} once you finish.`;
    return { text, goodwill: { write, basis: basisOf(order, write) } };
  }

  private draft(draft: ReplyDraft): Done {
    const { data, knowledge, caller } = this;
    const flows = [...caller.desk.file.runs.values()].filter(({ flow }) => flow !== 'router' && flow !== 'agent');
    // A "yes" to the agent's question would be taken as consent to the flow's.
    if (draft.asks && flows.some(({ status }) => status === 'waiting_customer'))
      return refuse('A flow is asking the customer already. Finish, or hand over.');
    if (!draft.text && flows.length === 0 && !data.action) return refuse('The customer needs a reply.');
    if (draft.sources.some((name) => !knowledge.has(name)))
      return refuse('A source is not the name of a knowledge page.');

    const pages = draft.sources.map((name) => knowledge.get(name)!);
    const unbacked = unbackedIn(draft.text, data, pages, rulesOf(caller.policy));
    if (unbacked.length === 0) return { type: 'drafted', entries: this.entries, draft };
    const why = `Not sent. No result or cited page backs: ${JSON.stringify(unbacked)}.`;
    return refuse(withDraft(why, draft.text), 'draft');
  }
}
