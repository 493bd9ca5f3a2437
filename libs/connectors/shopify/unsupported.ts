import type { Order } from '../../domain/order';
import type { WriteTool } from '../../domain/write';
import { sum, toMinor } from './money';
import type { RefundRecord, ShopOrder } from './records';
import { isPlainReturn, returnsDue } from './returns';

export const pendingWork = ({ fulfillmentOrders }: ShopOrder): ShopOrder['fulfillmentOrders']['nodes'] =>
  fulfillmentOrders.nodes.filter(({ status }) => status !== 'CLOSED' && status !== 'CANCELLED');

/** Removing an item from an order, or restocking one, is also recorded as a refund. */
export const movesMoney = ({ transactions }: RefundRecord): boolean =>
  transactions.nodes.some(({ kind }) => kind === 'REFUND');

/** Nobody has begun to pack it, and no fulfilment service holds its own copy of the order. */
function isUntouched(record: ShopOrder): boolean {
  const work = pendingWork(record);
  return (
    work.length > 0 &&
    work.every(
      ({ status, requestStatus }) =>
        ['OPEN', 'ON_HOLD', 'SCHEDULED'].includes(status) && requestStatus === 'UNSUBMITTED',
    )
  );
}

function isReadInFull(record: ShopOrder): boolean {
  const { shippingLines, fulfillmentOrders, returns, fulfillments, refunds, liveReturns } = record;
  const pages = [
    shippingLines,
    fulfillmentOrders,
    returns,
    ...fulfillments.map(({ fulfillmentLineItems }) => fulfillmentLineItems),
    ...refunds.flatMap(({ refundLineItems, transactions }) => [refundLineItems, transactions]),
    ...liveReturns.map(({ returnLineItems }) => returnLineItems),
  ];
  const matched = liveReturns.every((entry) => entry.returnLineItems.nodes.every((line) => line.fulfillmentLineItem));
  return matched && pages.every(({ pageInfo }) => !pageInfo.hasNextPage);
}

/** It was paid in full, and its lines still say what each item cost. */
function addsUp(record: ShopOrder, { items, shipping, total, currency }: Order): boolean {
  const goods = sum(items.map(({ quantity, unitPrice, remainder = 0 }) => quantity * unitPrice + remainder));
  return (
    toMinor(record.totalReceivedSet, currency) === total &&
    goods + shipping <= total &&
    record.refunds.every(movesMoney) &&
    // A gift card may have been spent.
    !record.lineItems.nodes.some(({ isGiftCard }) => isGiftCard)
  );
}

/** The writes on this order that are left to a person. */
export function unsupportedWrites(record: ShopOrder, order: Order): WriteTool[] {
  const due = returnsDue(record);
  const partlySent = order.shipments.length > 0 && record.lineItems.nodes.some((line) => line.unfulfilledQuantity > 0);
  const safe: Record<WriteTool, boolean> = {
    cancel_order: isUntouched(record) && addsUp(record, order),
    change_address: isUntouched(record) && record.shippingAddress !== null,
    open_return: true,
    refund: addsUp(record, order) && !partlySent && due.length <= 1 && due.every(isPlainReturn),
    // Shopify has no such operation: a replacement is a new order.
    reship: false,
  };
  return (Object.keys(safe) as WriteTool[]).filter((tool) => !safe[tool] || !isReadInFull(record));
}
