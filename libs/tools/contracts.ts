import { z } from 'zod';
import { balanceOf, refundable, units, valueOf } from '../domain/balance';
import {
  orderSchema,
  refundSchema,
  reshipmentSchema,
  returnSchema,
  type Address,
  type Line,
  type Order,
} from '../domain/order';
import { writeInputs, type WriteInput, type WriteResults, type WriteTool } from '../domain/write';
import type { Permission } from '../policy/write-abilities';

/** The six parts of every tool's contract. */
export interface Contract<Input, Output> {
  does: string;
  useWhen: string;
  schemas: { input: z.ZodType<Input>; output: z.ZodType<Output> };
  effect: 'read' | 'reversible' | 'irreversible';
  /** `keyed`: safe to repeat only under the same Idempotency-Key. */
  idempotency: 'natural' | 'keyed';
  permission: Permission;
}

export interface WriteContract<Input, Output> extends Contract<Input, Output> {
  /** Whether the order allows it at all, whoever asks and whoever approves. */
  possible(input: Input, order: Order): boolean;
  /** The money at stake, in minor units. */
  value(input: Input, order: Order): number;
  /** Whether the store did what was asked. */
  fulfils(input: Input, result: Output): boolean;
  /** Where on the order its result would show. */
  traces(order: Order): Output[];
}

/** Compiled, since every ticket passes through them. */
const schemas = <Input, Output>(
  input: z.ZodType<Input>,
  output: z.ZodType<Output>,
): Contract<Input, Output>['schemas'] => ({ input: z.compile(input), output: z.compile(output) });

const sameLines = (asked: Line[], done: Line[]): boolean =>
  [...asked, ...done].every(({ id }) => units([{ items: asked }], id) === units([{ items: done }], id));

const areFree = (order: Order, lines: Line[]): boolean =>
  lines.every(({ id, quantity }) => quantity <= balanceOf(order, id).free);

/** Stores respell addresses ("St" for "Street", ZIP+4), so this compares what respelling leaves alone. */
function samePlace(asked: Address, stored: Address): boolean {
  const squeezed = (text: string): string => text.toUpperCase().replace(/[^\p{L}\p{N}]/gu, '');
  const numbers = ({ line1, line2 }: Address): string =>
    `${line1} ${line2 ?? ''}`.match(/\d+/g)?.toSorted().join() ?? '';
  return (
    squeezed(stored.country) === squeezed(asked.country) &&
    squeezed(stored.postalCode).startsWith(squeezed(asked.postalCode)) &&
    numbers(stored) === numbers(asked)
  );
}

export const findOrders: Contract<{ orderIds?: string[] }, { orders: Order[] }> = {
  does: "Reads this customer's orders, with their parcels, returns, refunds and reshipments.",
  useWhen: 'Before saying or changing anything about an order.',
  schemas: schemas(z.object({ orderIds: z.array(z.string()).optional() }), z.object({ orders: z.array(orderSchema) })),
  effect: 'read',
  idempotency: 'natural',
  permission: 'read',
};

export const writeContracts: { [Tool in WriteTool]: WriteContract<WriteInput<Tool>, WriteResults[Tool]> } = {
  cancel_order: {
    does: 'Cancels a whole order. The store refunds the payment itself.',
    useWhen: 'The customer wants none of an order that has not shipped.',
    schemas: schemas(writeInputs.cancel_order, orderSchema),
    effect: 'irreversible',
    idempotency: 'keyed',
    permission: 'cancel',
    possible: (_, order) => order.status === 'unfulfilled',
    value: (_, order) => order.total,
    fulfils: ({ orderId }, result) => result.id === orderId && result.status === 'cancelled',
    traces: (order) => [order],
  },
  change_address: {
    does: "Replaces an order's delivery address.",
    useWhen: 'The customer gave a complete new address for an order that has not shipped.',
    schemas: schemas(writeInputs.change_address, orderSchema),
    effect: 'reversible',
    idempotency: 'keyed',
    permission: 'readdress',
    possible: (_, order) => order.status === 'unfulfilled',
    value: (_, order) => order.total,
    fulfils: ({ orderId, address }, result) => result.id === orderId && samePlace(address, result.address),
    traces: (order) => [order],
  },
  open_return: {
    does: 'Opens a return for some items and gives its label. No money moves.',
    useWhen: 'The customer wants to send back delivered items within the return window.',
    schemas: schemas(writeInputs.open_return, returnSchema),
    effect: 'reversible',
    idempotency: 'keyed',
    permission: 'return',
    possible: ({ items }, order) => order.status !== 'cancelled' && areFree(order, items),
    value: ({ items }, order) => valueOf(order, items),
    fulfils: ({ items }, result) => sameLines(items, result.items),
    traces: (order) => order.returns,
  },
  refund: {
    does: 'Pays an amount back for some items.',
    useWhen: 'A return was received, or items were damaged, wrong, missing or lost and the customer wants money.',
    schemas: schemas(writeInputs.refund, refundSchema),
    effect: 'irreversible',
    idempotency: 'keyed',
    permission: 'refund',
    possible({ amount, currency, reason, items }, order) {
      if (currency !== order.currency || amount > refundable(order)) return false;
      if (reason === 'goodwill') return items.length === 0;
      if (reason === 'claim')
        return items.length > 0 && areFree(order, items) && amount <= valueOf(order, items) + order.shipping;
      return (
        items.every(({ id, quantity }) => quantity <= balanceOf(order, id).refundDue) && amount <= valueOf(order, items)
      );
    },
    value: ({ amount }) => amount,
    fulfils: ({ amount, items }, result) => result.amount === amount && sameLines(items, result.items),
    traces: (order) => order.refunds,
  },
  reship: {
    does: "Sends some items again, free, to the order's address.",
    useWhen: 'Items were damaged, wrong, missing or lost and the customer wants them replaced.',
    schemas: schemas(writeInputs.reship, reshipmentSchema),
    effect: 'irreversible',
    idempotency: 'keyed',
    permission: 'reship',
    possible: ({ items }, order) => order.status !== 'cancelled' && areFree(order, items),
    value: ({ items }, order) => valueOf(order, items),
    fulfils: ({ items }, result) => sameLines(items, result.items),
    traces: (order) => order.reshipments,
  },
};

export type AnyWriteContract = WriteContract<WriteInput<WriteTool>, WriteResults[WriteTool]>;

export const contractOf = (tool: WriteTool): AnyWriteContract => writeContracts[tool] as AnyWriteContract;
