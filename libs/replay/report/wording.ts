import { HANDOVER_REASONS } from '../../domain/handover';
import type { Question, Route } from '../../domain/request';
import { formatMoney } from '../../language/replies/format';
import { describeAction, WHY_APPROVAL } from '../../tools/wording';
import type { Outcome, Reason, ReplayStatus } from '../outcome';
import { noPayouts, type Listed, type Payouts, type Summary } from '../summary';

/** A summary, and what it is a summary of. */
export interface Report {
  file: string;
  /** Where the orders came from. Absent: routing alone. */
  orders?: string;
  policy: string;
  proposedPolicy?: string;
  /** What senders were taken for where the file does not say. */
  verified: boolean;
  /** In US dollars. Absent: there was no budget. */
  modelCost?: number;
  summary: Summary;
}

export const STATUS_NAMES: Record<ReplayStatus, string> = {
  resolved: 'Resolved',
  routed: 'Sent to a flow',
  waiting_customer: 'Customer asked',
  waiting_approval: 'Sent for approval',
  escalated: 'Handed over',
  ignored: 'Ignored',
};

export const ROUTE_NAMES: Record<Route, string> = {
  tracking: 'Tracking',
  refund: 'Refund',
  claim: 'Claim',
  cancel: 'Cancel',
  address: 'Address',
  agent: 'Other',
};

export const PAYOUT_NAMES: Record<keyof Payouts, string> = {
  refunded: 'Refunded',
  reshipped: 'Reshipped',
  cancelled: 'Cancelled',
  awaitingApproval: 'Awaiting approval',
};

const RESULTS = {
  parcels: 'Told where the parcel is.',
  not_shipped: 'Told that the order has not shipped.',
  already_cancelled: 'The order was cancelled already.',
  return_open: 'A return is open already.',
  already_refunded: 'The items were refunded already.',
  already_reshipped: 'The items were reshipped already.',
  address_unchanged: 'The order has that address already.',
  cancelled: 'Order cancelled.',
  address_changed: 'Address changed.',
  return_opened: 'Return opened.',
  refunded: 'Refund paid.',
  reshipped: 'Replacement sent.',
  too_late_to_cancel: 'Declined: too late to cancel.',
  return_on_arrival: 'Told to return it on arrival.',
  return_too_late: 'Declined: outside the return window.',
  text: 'Answered by the agent.',
  final_sale: 'Declined: final sale.',
};

const QUESTIONS: Record<Question, string> = {
  order_not_found: 'The order is not theirs or does not exist. Which is meant?',
  which_order: 'Which order is meant?',
  which_items: 'Which items are meant?',
  which_address: 'What is the full address?',
  which_remedy: 'A refund or a replacement?',
  confirm: 'Is the proposed action wanted?',
};

// For an opening message, an unknown order is a question and not yet a handover.
const EXPLANATIONS: [ReplayStatus, Partial<Record<Reason, string>>][] = [
  ['waiting_customer', QUESTIONS],
  ['waiting_approval', WHY_APPROVAL],
  ['escalated', HANDOVER_REASONS],
  ['resolved', RESULTS],
];

/** A reason in words, and the status that it leads to. */
function explain(reason: Reason): { status: ReplayStatus; text: string } {
  const [status = 'resolved', texts] = EXPLANATIONS.find(([, known]) => reason in known) ?? [];
  return { status, text: texts?.[reason] ?? reason.replaceAll('_', ' ') };
}

/** The reasons of each status, commonest first. */
export function reasonsByStatus({ reasons }: Summary): [ReplayStatus, { text: string; count: number }[]][] {
  const explained = entries(reasons)
    .map(([reason, count]) => ({ ...explain(reason), count }))
    .sort((a, b) => b.count - a.count);
  return entries(STATUS_NAMES).map(([status]) => [status, explained.filter((reason) => reason.status === status)]);
}

export const entries = <Name extends string, Value>(record: Partial<Record<Name, Value>>): [Name, Value][] =>
  Object.entries(record) as [Name, Value][];

export const number = (count: number): string => count.toLocaleString('en');
export const money = (amount: number, currency: string): string => formatMoney({ amount, currency }, 'en');
export const dollars = (cost: number): string => `$${cost.toFixed(cost > 0 && cost < 1 ? 4 : 2)}`;
export const tickets = (count: number): string => `${number(count)} ticket${count === 1 ? '' : 's'}`;
export const signed = (amount: number, text: string): string => (amount > 0 ? `+${text}` : text);
export const paidOut = ({ refunded, reshipped, cancelled }: Payouts): number => refunded + reshipped + cancelled;
export const more = ({ count }: Listed<unknown>, shown: number): string =>
  count > shown ? `And ${number(count - shown)} more; --json lists them all.` : '';

export function period({ from, to }: Summary): string {
  return from && to ? `${from.slice(0, 10)} to ${to.slice(0, 10)}` : 'no dates';
}

export function describe({ status, actions, approvals }: Outcome): string {
  const what = [...actions, ...approvals].map(describeAction).join(', ');
  return STATUS_NAMES[status] + (what && `: ${what}`);
}

/** Each figure that the proposed policy changes: its name, now, then, and the difference. */
export function policyChanges(summary: Summary): string[][] {
  const { proposed = summary } = summary;
  const change = (name: string, now: number, then: number, show: (amount: number) => string): string[][] =>
    now === then ? [] : [[name, show(now), show(then), signed(then - now, show(then - now))]];
  const statuses = entries(STATUS_NAMES).flatMap(([status, name]) =>
    change(name, summary.statuses[status] ?? 0, proposed.statuses[status] ?? 0, number),
  );
  const payouts = Object.keys({ ...summary.money, ...proposed.money }).flatMap((currency) => {
    const [now, then] = [summary.money[currency] ?? noPayouts(), proposed.money[currency] ?? noPayouts()];
    return entries(PAYOUT_NAMES).flatMap(([kind, name]) =>
      change(`${name}, ${currency}`, now[kind], then[kind], (amount) => money(amount, currency)),
    );
  });
  return [...statuses, ...payouts];
}

/** What the figures rest on. */
export function notesOn({ orders, verified, modelCost, summary }: Report): string[] {
  const { undated, senderUnknown, ordersChangedSince, unknownLabels } = summary;
  const names = [...new Set(unknownLabels.first)].slice(0, 5).map((name) => JSON.stringify(name));
  const withOrders = [
    "Time is judged by each ticket's date, but only today's state of each order is known. Deliveries, refunds and " +
      'reshipments dated after a ticket are set aside; returns, addresses and dispatch have no date and stand as they are today.',
    ordersChangedSince > 0 &&
      `The order has changed since the date of ${tickets(ordersChangedSince)}, so the outcome may have differed.`,
    undated > 0 && `${tickets(undated)} had no date, and counted as written today.`,
    senderUnknown > 0 &&
      `The file does not say whether the sender was authenticated for ${tickets(senderUnknown)}. ` +
        (verified
          ? 'They count as verified; with --unverified, every write of theirs needs approval.'
          : 'They count as unverified.'),
  ];
  return [
    ...(orders
      ? withOrders
      : ['There were no orders, so this shows routing alone. Give --orders FILE, or set a store.']),
    unknownLabels.count > 0 &&
      `The labels of ${tickets(unknownLabels.count)} name no route (${names.join(', ')}). Say what they mean with --map "LABEL=ROUTE".`,
    "Only each ticket's opening message is replayed: nobody answers a question or decides an approval.",
    modelCost === undefined
      ? 'No model was called, so the model cost is $0.00 and what no flow takes is handed over. --budget lets the agent try.'
      : `The model cost was ${dollars(modelCost)}. Once the budget is spent, what no flow takes is handed over.`,
    'Nothing was written to a store or sent to a customer.',
  ].filter((note) => note !== false);
}
