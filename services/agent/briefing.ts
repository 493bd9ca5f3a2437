import type { AgentEvent } from '../../libs/domain/agent';
import type { Order } from '../../libs/domain/order';
import type { Caller } from '../../libs/engine/worker';
import { formatDate } from '../../libs/language/replies/format';
import type { Memories } from '../../libs/memory/memories';
import { untrusted } from '../../libs/model/prompting';
import type { Policy } from '../../libs/policy/policy';
import type { ToolExecutor } from '../../libs/tools/executor';
import { customerTexts, type AgentData } from './agent-data';
import { showOrder, showResults } from './shown';

const MOST_ORDERS = 10;
const MOST_REPLIES = 3;
const LONGEST_REPLY = 2000;

export const rulesOf = ({ days }: Policy): string =>
  `Returns are taken for ${days.returns} days after delivery, and claims for ${days.claims} days.`;

function isNamed(orderId: string, { log, others }: AgentData): boolean {
  const escaped = orderId.replace(/[^\p{L}\p{N}]/gu, '\\$&');
  const alone = new RegExp(`(?<![a-z\\d])${escaped}(?![a-z\\d])`, 'i');
  return others.some((other) => other.orderId === orderId) || customerTexts(log).some((text) => alone.test(text));
}

/** The orders named, then the newest. An unverified sender's model sees only those that they named themselves. */
export function visibleOrders(orders: Order[], data: AgentData, caller: Caller): Order[] {
  const newestFirst = orders.toSorted((a, b) => Date.parse(b.placedAt) - Date.parse(a.placedAt));
  const named = newestFirst.filter(({ id }) => isNamed(id, data));
  const allowed = new Set(caller.ticket.customer.verified ? [...named, ...newestFirst] : named);
  return [...allowed].slice(0, MOST_ORDERS);
}

/** Gathers what a model is told before the customer's words. */
export async function briefOn(
  data: AgentData,
  caller: Caller,
  tools: ToolExecutor,
  memories: Memories,
): Promise<AgentEvent> {
  const { ticket, policy, now } = caller;
  const { email, verified } = ticket.customer;
  const orders = visibleOrders(await tools.findOrders({}, caller), data, caller).map((order) =>
    showOrder(order, caller),
  );
  const memory = verified ? await memories.latest(email) : undefined;
  const replies = data.replies.slice(-MOST_REPLIES).map((reply) => reply.slice(0, LONGEST_REPLY));
  const lines = [
    `Today is ${formatDate(new Date(now).toISOString(), 'en', policy.timeZone)}. ${rulesOf(policy)}`,
    `The reply's language is "${data.language}".`,
    verified ? 'The sender is verified.' : 'The sender is not verified: only orders whose number they give are shown.',
    untrusted('orders', orders),
    memory?.version && untrusted('memory', { core: memory.core, notes: memory.notes }),
    replies.length > 0 && untrusted('our earlier replies', replies),
    data.others.length > 0 && untrusted('requests that the flows already have', showResults(data.others)),
  ];
  return { type: 'briefed', briefing: lines.filter(Boolean).join('\n'), shown: orders };
}
