import { touches } from '../domain/balance';
import type { Money } from '../domain/money';
import { movesMoney } from '../tools/wording';
import type { Spending } from './outcome';

const overlap = ({ write: { input: one } }: Spending, { write: { input: other } }: Spending): boolean =>
  one.orderId === other.orderId && (!('items' in one) || !('items' in other) || touches(one, other.items));

const totalOf = (spendings: Spending[]): number => spendings.reduce((sum, { value }) => sum + value.amount, 0);

/**
 * A customer's money that awaits approval, after one more ticket. The store can pay for an item once only, so of
 * two proposals for it the larger counts, and neither once it is paid.
 */
export function hold(
  before: Spending[],
  paid: Spending[],
  proposed: Spending[],
): { held: Spending[]; change: Money[] } {
  let held = before;
  const change: Money[] = [];
  for (const spending of [...paid, ...proposed].filter(({ write }) => movesMoney(write.tool))) {
    const { write, value } = spending;
    const earlier = held.filter((other) => overlap(spending, other));
    const waits = proposed.includes(spending);
    const amount = (waits ? value.amount : 0) - totalOf(earlier);
    if (waits ? amount <= 0 : amount === 0) continue;
    held = [...held.filter((other) => !earlier.includes(other)), ...(waits ? [{ write, value }] : [])];
    change.push({ amount, currency: value.currency });
  }
  return { held, change };
}
