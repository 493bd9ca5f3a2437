import { given } from '../../test/support/flow';
import {
  DAY,
  delivered,
  goods,
  item,
  lines,
  named,
  NOW,
  order,
  parcel,
  refund,
  reshipment,
  sentBack,
} from '../../test/support/orders';

const items = [item('lamp'), item('mug', 3, 800)];
const basket = (parts = {}) => delivered(3, { items, ...parts });
const split = (...shipments) => order({ items, shipments });
const claim = (about, details = {}, setting = {}) =>
  given('claim', about, setting).asked({ problem: 'damaged', remedy: 'refund', ...details });
const refundOf = (amount, counts) => ({
  tool: 'refund',
  input: { orderId: '7001', amount, currency: 'USD', reason: 'claim', items: lines(counts) },
});
const NEVER_CAME = { problem: 'not_received' };

describe('a claim on delivered goods', () => {
  it.each(['damaged', 'wrong', 'missing'])('refunds the %s units, without shipping', (problem) => {
    const request = claim(basket(), { problem, items: named({ mug: 2 }) });
    expect([request.write, request.verdict]).toEqual([refundOf(1600, { mug: 2 }), 'allow']);
  });

  it('reships when the customer wishes', () => {
    const request = claim(basket(), { remedy: 'reship', items: named({ mug: 2 }) });
    expect(request.write).toEqual({ tool: 'reship', input: { orderId: '7001', items: lines({ mug: 2 }) } });
    expect(request.carriedOut().notes).toEqual([{ kind: 'reshipped', orderId: '7001', goods: goods({ mug: 2 }) }]);
  });

  it('asks for the remedy, and takes the choice as consent', () => {
    const request = given('claim', delivered()).asked({ problem: 'damaged' }, false);
    expect(request.notes).toMatchObject([
      { kind: 'which_remedy', goods: goods({ lamp: 1 }), refund: { amount: 2000 } },
    ]);
    expect(request.answered('detail', { remedy: 'refund' }).write).toEqual(refundOf(2000, { lamp: 1 }));
  });

  it('asks which items, and how many rather than guess', () => {
    const request = claim(basket());
    expect(request.told).toEqual(['which_items']);
    expect(request.answered('detail', { items: named({ mug: undefined }) }).told).toEqual(['which_items']);
  });

  it('offers nothing when no problem was named', () => {
    expect(claim(delivered(), { problem: undefined }).handedOver).toBe('unclear');
    expect(claim(delivered(), { problem: undefined, remedy: undefined }).handedOver).toBe('unclear');
  });

  it('covers final sale items', () => {
    expect(claim(delivered(3, { items: [item('lamp', 1, 2000, true)] })).write).toEqual(refundOf(2000, { lamp: 1 }));
  });

  it('is paid on day 30 and handed over on day 31, by when the customer wrote', () => {
    expect(claim(delivered(30)).write?.tool).toBe('refund');
    expect(claim(delivered(31)).handedOver).toBe('claim_too_late');
    expect(claim(delivered(31, { items })).handedOver).toBe('claim_too_late');
    expect(claim(delivered(31), {}, { wroteAt: NOW - DAY }).write?.tool).toBe('refund');
  });

  it('says that a refund is pending when the store does', () => {
    expect(claim(delivered()).carriedOut({ status: 'pending' }).notes).toMatchObject([
      { kind: 'refunded', pending: true },
    ]);
  });

  it('replaces a free gift, and offers no refund of nothing', () => {
    const gift = delivered(3, { items: [item('tote', 1, 0)] });
    expect(claim(gift, { remedy: 'reship' }).write?.tool).toBe('reship');
    expect(claim(gift).handedOver).toBe('order_disagrees');
  });

  it.each([order(), order({ shipments: [parcel('in_transit')] }), order({ status: 'cancelled' })])(
    'hands over damage to goods that have not arrived: $status',
    (about) => expect(claim(about).handedOver).toBe('order_disagrees'),
  );
});

describe('a claim for a parcel that never came', () => {
  it.each([parcel('lost', 50), parcel('delivered')])('includes shipping when it is marked $status', (only) => {
    const request = claim(split(only), NEVER_CAME);
    expect(request.write).toEqual(refundOf(5000, { lamp: 1, mug: 3 }));
    expect(request.carriedOut().notes).toMatchObject([{ refund: { amount: 5000 }, withShipping: true }]);
  });

  it.each([order(), split(parcel('in_transit')), split(parcel('exception'))])(
    'is tracking while it may yet come',
    (about) => {
      expect(claim(about, NEVER_CAME).report).toMatchObject({ status: 'rerouted', request: { route: 'tracking' } });
    },
  );

  it('explains that a cancelled order is not coming', () => {
    expect(claim(order({ status: 'cancelled' }), NEVER_CAME).told).toEqual(['already_cancelled']);
  });

  it('takes one named item to stand for its lost parcel', () => {
    const request = claim(split(parcel('lost')), { problem: 'missing', items: named({ lamp: 1 }), remedy: undefined });
    expect(request.answered('detail', { remedy: 'refund' }).write).toEqual(refundOf(5000, { lamp: 1, mug: 3 }));
  });

  it('pays for no more than the customer picks from the proposal', () => {
    const request = given('claim', split(parcel('lost'))).asked({ problem: 'not_received', remedy: 'refund' }, false);
    request.answered('go', { problem: 'missing', items: named({ lamp: 1 }) });
    expect(request.write).toEqual(refundOf(2000, { lamp: 1 }));
  });
});

describe('a claim on a split shipment', () => {
  const mugsLost = split(parcel('delivered', 3, { lamp: 1, mug: 1 }), parcel('lost', 3, { mug: 2 }));

  it("is limited to the lost parcel's contents, without shipping", () => {
    expect(claim(mugsLost, NEVER_CAME).write).toEqual(refundOf(1600, { mug: 2 }));
  });

  it.each(['missing', 'damaged'])('is about the %s item named, not the lost parcel', (problem) => {
    expect(claim(mugsLost, { problem, items: named({ lamp: 1 }) }).write).toEqual(refundOf(2000, { lamp: 1 }));
  });

  it('pays for a lost parcel while another is still coming', () => {
    const about = split(parcel('in_transit', 1, { lamp: 1, mug: 1 }), parcel('lost', 3, { mug: 2 }));
    expect(claim(about, NEVER_CAME).write).toEqual(refundOf(1600, { mug: 2 }));
  });

  it('pays for what the remedy was chosen for, though a second parcel was lost since', () => {
    const first = parcel('lost', 3, { mug: 3 });
    const request = claim(split(first, parcel('in_transit', 1, { lamp: 1 })), { ...NEVER_CAME, remedy: undefined });
    request.meanwhile({ shipments: [first, parcel('lost', 0, { lamp: 1 })] }).answered('detail', { remedy: 'refund' });
    expect(request.write).toEqual(refundOf(2400, { mug: 3 }));
  });

  it('asks which items when the store does not say what was in the lost parcel', () => {
    const request = claim(split(parcel('delivered'), parcel('lost')), NEVER_CAME);
    expect(request.told).toEqual(['which_items']);
    expect(request.answered('detail', { items: named({ lamp: 1 }) }).write).toEqual(refundOf(2000, { lamp: 1 }));
  });

  it.each([{ items: named({ lamp: 1 }) }, { scope: 'whole' }])(
    'pays nothing for goods that may be in the parcel still coming',
    (what) => {
      const request = claim(split(parcel('lost'), parcel('in_transit')), { ...NEVER_CAME, ...what });
      expect(request.report).toMatchObject({ request: { route: 'tracking' } });
    },
  );

  it("runs each item's window from its own parcel", () => {
    const about = split(parcel('delivered', 31, { lamp: 1 }), parcel('delivered', 2, { mug: 3 }));
    expect(claim(about, { items: named({ mug: 1 }) }).write?.tool).toBe('refund');
    expect(claim(about, { items: named({ lamp: 1, mug: 1 }) }).handedOver).toBe('claim_too_late');
  });

  it('pays no damage on an item whose own parcel has not arrived', () => {
    const about = split(parcel('delivered', 2, { lamp: 1 }), parcel('in_transit', 1, { mug: 3 }));
    expect(claim(about, { scope: 'whole' }).handedOver).toBe('order_disagrees');
  });
});

describe('a second claim on the same items', () => {
  it.each(['succeeded', 'pending'] as const)('is told of the %s refund', (status) => {
    const paid = delivered(9, { refunds: [refund('claim', 2000, { lamp: 1 }, status, 5)] });
    expect(claim(paid, { remedy: 'reship' }).notes).toMatchObject([
      { kind: 'already_refunded', pending: status === 'pending' },
    ]);
  });

  it('is told of a replacement for two days, and then goes to a person', () => {
    const replaced = (days) => claim(delivered(9, { reshipments: [reshipment({ lamp: 1 }, days)] }));
    expect(replaced(2).told).toEqual(['already_reshipped']);
    expect(replaced(3).handedOver).toBe('already_compensated');
  });

  it.each([
    ['more units than were paid for', 2, 1],
    ['what may be another unit, days later', 1, 3],
  ])('goes to a person when it is for %s', (_, mug, days) => {
    const paid = basket({ refunds: [refund('claim', 800, { mug: 1 }, 'succeeded', days)] });
    expect(claim(paid, { items: named({ mug }) }).handedOver).toBe('already_compensated');
  });

  it('goes to a person when the item is in a return', () => {
    expect(claim(delivered(3, { returns: [sentBack('open', { lamp: 1 })] })).handedOver).toBe('already_compensated');
  });

  it('does not retry a failed refund, but can replace the item', () => {
    const failed = delivered(3, { refunds: [refund('claim', 2000, { lamp: 1 }, 'failed')] });
    expect(claim(failed).handedOver).toBe('order_disagrees');
    expect(claim(failed, { remedy: 'reship' }).write?.tool).toBe('reship');
  });

  it("leaves the order's other lines open to a claim", () => {
    const paid = basket({ refunds: [refund('claim', 800, { mug: 1 })] });
    expect(claim(paid, { items: named({ lamp: 1 }) }).write).toEqual(refundOf(2000, { lamp: 1 }));
  });
});

describe('approval of a claim', () => {
  const policy = { limits: { small: { USD: 100, JPY: 15_000, KWD: 30.5 } } };

  describe.each(['refund', 'reship'])('to %s', (remedy) => {
    it.each([
      ['USD', 10_000],
      ['JPY', 15_000],
      ['KWD', 30_500],
    ])('starts one minor unit over the small limit in %s', (currency, limit) => {
      const verdictAt = (price) =>
        claim(delivered(3, { currency, items: [item('vase', 1, price)] }), { remedy }, { policy }).verdict;
      expect([verdictAt(limit), verdictAt(limit + 1)]).toEqual(['allow', ['over_small_limit']]);
    });
  });

  it('counts the shipping that is refunded', () => {
    const lost = order({ items: [item('vase', 1, 9401)], shipments: [parcel('lost')] });
    expect(claim(lost, NEVER_CAME).verdict).toEqual(['over_small_limit']);
  });

  it.each([
    ['a claim refund 90 days ago', { refunds: [refund('claim', 1, { lamp: 1 }, 'succeeded', 90)] }, ['recent_claim']],
    ['a reshipment 90 days ago', { reshipments: [reshipment({ lamp: 1 }, 90)] }, ['recent_claim']],
    ['a claim refund 91 days ago', { refunds: [refund('claim', 1, { lamp: 1 }, 'succeeded', 91)] }, 'allow'],
    ['a failed claim refund', { refunds: [refund('claim', 1, { lamp: 1 }, 'failed')] }, 'allow'],
    ['a refunded return', { refunds: [refund('return', 1, { lamp: 1 })] }, 'allow'],
  ])('weighs another order with %s', (_, history, verdict) => {
    expect(claim([delivered(), delivered(95, { id: '6000', ...history })]).verdict).toEqual(verdict);
  });
});
