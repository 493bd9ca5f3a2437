import type { ApprovalReason, Proposal } from '../domain/approval';
import type { Money } from '../domain/money';
import type { Order } from '../domain/order';
import type { Write, WriteTool } from '../domain/write';
import { formatMoney } from '../language/replies/format';

export interface Action {
  tool: WriteTool;
  orderId: string;
  /** The money at stake. */
  value: Money;
}

const ACTION_NAMES: Record<WriteTool, string> = {
  refund: 'refund',
  reship: 'reship',
  cancel_order: 'cancel',
  open_return: 'open a return',
  change_address: 'change the address',
};

export const WHY_APPROVAL: Record<ApprovalReason, string> = {
  unverified_sender: 'The sender is not verified.',
  no_limit_for_currency: 'The policy has no limit in this currency.',
  over_small_limit: 'The payout is over the small limit.',
  over_large_limit: 'The order is over the large limit.',
  another_country: 'The new address is in another country.',
  recent_claim: 'The customer had another claim lately.',
  earlier_refund: 'An earlier refund may have covered it.',
  daily_payout_cap: "The day's automatic payouts are used up.",
  proposed_by_agent: 'The agent proposed it.',
  approve_all: 'The flow is set to approve-all.',
};

/** A cancellation does, because the store refunds the payment. */
export const movesMoney = (tool: WriteTool): boolean => tool !== 'change_address' && tool !== 'open_return';

export const actionOf = ({ write, value }: Pick<Proposal, 'write' | 'value'>): Action => ({
  tool: write.tool,
  orderId: write.input.orderId,
  value,
});

export const describeAction = ({ tool, orderId, value }: Action): string =>
  `${ACTION_NAMES[tool]}${movesMoney(tool) ? ` ${formatMoney(value, 'en')}` : ''} on order ${orderId}`;

function particularsOf({ input }: Write, { items }: Order): string[] {
  if ('address' in input) {
    const { name, line1, line2, city, region, postalCode, country } = input.address;
    return [name, line1, line2, city, region, postalCode, country].flatMap((part) => part || []);
  }
  const lines = 'items' in input ? input.items : [];
  return lines.map(({ id, quantity }) => `${quantity} × ${items.find((item) => item.id === id)?.name ?? id}`);
}

/** A write that shadow mode kept back, for the person who gets the request. */
export function describeShadowed(proposal: Proposal, order: Order): string {
  const { write, reasons } = proposal;
  const particulars = particularsOf(write, order).join(', ');
  const what = describeAction(actionOf(proposal)) + (particulars && ` (${particulars})`);
  if (reasons.length === 0) return `Would have gone on to ${what}, with no supervisor.`;
  return [`Would have asked a supervisor to ${what}.`, ...reasons.map((reason) => WHY_APPROVAL[reason])].join(' ');
}
