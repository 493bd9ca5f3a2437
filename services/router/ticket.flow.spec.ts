import type { TicketEvent } from '../../libs/domain/messages';
import { contextOf, Driver } from '../../test/support/flow';
import { NOW } from '../../test/support/orders';
import type { TicketData } from './ticket-data';
import { ticketFlow } from './ticket.flow';

const HOUR = 3_600_000;
const orderId = '7001';
const NOT_SHIPPED = { status: 'resolved', orderId: '7002', notes: [{ kind: 'not_shipped', orderId: '7002' }] };
const CANCELLED = { status: 'resolved', orderId, notes: [{ kind: 'cancelled', orderId }] };
const CONFIRM = {
  status: 'waiting_customer',
  question: 'confirm',
  orderId,
  details: { orderId },
  notes: [{ kind: 'confirm_cancel', orderId, goods: [] }],
};
const APPROVAL = {
  status: 'waiting_approval',
  orderId,
  details: { orderId },
  notes: [{ kind: 'awaiting_approval', route: 'cancel', orderId }],
};
const SHIPPED = {
  status: 'escalated',
  reason: 'already_shipped',
  orderId,
  notes: [{ kind: 'handed_over', route: 'address', orderId }],
};

const NO_FLOW = { status: 'escalated', reason: 'no_flow', notes: [{ kind: 'handed_over' }] };

const requestFor = (route) => ({ route, details: { orderId }, plain: true });
const reading = (routes: string[], answers: object[] = []) => ({
  kind: 'requests',
  language: 'en',
  excerpt: 'About my order',
  routing: { routes: [], tier: 'local', modelVersion: '1' },
  requests: routes.map(requestFor),
  answers,
});
const answer = (stance, details?) => reading([], [{ number: 1, answer: { stance, details } }]);
const alarm = (kind) => ({ kind: 'alarm', language: 'en', excerpt: 'Enough', alarm: kind });
const MACHINE = { kind: 'machine' };
const THANKS = { kind: 'thanks', language: 'en' };

class Ticket extends Driver<TicketData, TicketEvent> {
  constructor(policy = {}) {
    const context = { ...contextOf({ policy }), run: 0 };
    super(ticketFlow, context);
  }

  wrote(body = 'Hello', at = NOW) {
    return this.on({ type: 'customer_wrote', messageId: body, mail: { body }, at });
  }
  read(found, repliesToSender = 0) {
    return this.on({ type: 'read', reading: found, repliesToSender });
  }
  says(found, repliesToSender = 0) {
    return this.wrote().read(found, repliesToSender);
  }
  reported(number, report) {
    return this.on({ type: 'reported', number, report });
  }
  staffWrote() {
    return this.on({ type: 'staff_wrote', messageId: 's1', mail: { body: 'Mine' } });
  }
  get replies() {
    return this.run.data.replies.map(({ body }) => body);
  }
  get toRequests() {
    return this.sent('tell_request').map(({ number, event }) => [number, event.type]);
  }
  get notified() {
    return this.sent('notify').map(({ notification }) => notification.type);
  }
  get reasons() {
    return this.run.data.handover?.reasons;
  }
}

const asking = (...routes: string[]) => new Ticket().says(reading(routes));
const after = (report) => asking('cancel').reported(1, report);

describe('a ticket', () => {
  it('sends each request to its flow, with the time the customer wrote', () => {
    expect(asking('cancel', 'tracking').commands).toEqual(
      ['cancel', 'tracking'].map((route, index) => ({
        type: 'tell_request',
        number: index + 1,
        route,
        event: { type: 'opened', request: requestFor(route), wroteAt: NOW },
      })),
    );
  });

  it('answers several requests in one reply, in the order they were written', () => {
    const ticket = asking('cancel', 'tracking').reported(2, NOT_SHIPPED);
    expect([ticket.run.status, ticket.replies]).toEqual(['processing', []]);
    ticket.reported(1, CANCELLED);
    expect([ticket.state, ticket.notified]).toEqual(['resolved', ['ticket.replied']]);
    expect(ticket.replies).toEqual([expect.stringMatching(/cancelled order 7001[^]*7002 has not shipped/)]);
  });

  it('does one request although another needs a person, who is told of both', () => {
    const ticket = asking('address', 'tracking').reported(1, SHIPPED).reported(2, NOT_SHIPPED);
    expect([ticket.state, ticket.reasons]).toEqual(['escalated', ['already_shipped']]);
    expect(ticket.replies).toEqual([expect.stringMatching(/member of our team[^]*7002 has not shipped/)]);
    expect(ticket.run.data.handover?.summary).toMatch(/About my order[^]*address, order 7001[^]*tracking, order 7002/);
  });

  it('keeps asking about one request after another went to a person, and tells each thing once', () => {
    const ticket = asking('cancel', 'agent').reported(2, NO_FLOW).reported(1, CONFIRM);
    expect([ticket.state, ticket.notified]).toEqual(['waiting_customer', ['ticket.replied', 'ticket.escalated']]);
    expect(ticket.replies[0]).toMatch(/member of our team[^]*Would you like us to cancel/);
    ticket.says(answer('go')).reported(1, CANCELLED);
    expect(ticket.state).toBe('escalated');
    expect(ticket.replies[1]).not.toMatch(/member of our team/);
  });

  it('takes no yes for a question that has not gone out yet, and then asks it', () => {
    const ticket = asking('cancel', 'tracking').reported(1, CONFIRM).says(answer('go'));
    expect([ticket.toRequests, ticket.replies]).toEqual([[], []]);
    expect(ticket.reported(2, NOT_SHIPPED).replies[0]).toContain('Would you like us to cancel');
    expect(ticket.says(answer('go')).toRequests).toEqual([[1, 'answered']]);
  });

  it('waits for the customer before a supervisor, and asks its question last', () => {
    const ticket = asking('cancel', 'cancel').reported(1, CONFIRM).reported(2, APPROVAL);
    expect(ticket.state).toBe('waiting_customer');
    expect(ticket.replies[0]).toMatch(/review it first[^]*Would you like/);
  });

  it('replies again when an approved request is done', () => {
    const ticket = after(APPROVAL);
    expect(ticket.state).toBe('waiting_approval');
    expect(ticket.reported(1, CANCELLED).replies).toEqual([
      expect.stringMatching(/review/),
      expect.stringMatching(/cancelled/),
    ]);
    expect(new Set(ticket.run.data.replies.map(({ id }) => id)).size).toBe(2);
  });

  it('opens a rerouted request in its new flow before replying', () => {
    const ticket = asking('refund').reported(1, { status: 'rerouted', request: requestFor('cancel'), notes: [] });
    expect([ticket.toRequests, ticket.replies]).toEqual([[[2, 'opened']], []]);
    expect(ticket.reported(2, CANCELLED).state).toBe('resolved');
  });

  it.each([[['agent']], [[]]])('gives a person what no flow takes: %j', (routes) => {
    const ticket = asking(...routes).reported(1, NO_FLOW);
    expect([ticket.state, ticket.reasons, ticket.replies.length]).toEqual(['escalated', ['no_flow'], 1]);
  });

  it("replies in the customer's language", () => {
    expect(new Ticket().says({ ...reading(['cancel']), language: 'de' }).reported(1, CANCELLED).replies[0]).toMatch(
      /Bestellung/,
    );
  });

  it.each(['legal', 'chargeback', 'injury', 'asked_for_person'])(
    'stops everything and goes to a person on %s',
    (kind) => {
      const ticket = after(APPROVAL).says(alarm(kind));
      expect([ticket.state, ticket.reasons, ticket.toRequests]).toEqual(['escalated', [kind], [[1, 'withdrawn']]]);
      expect(ticket.replies[1]).toMatch(/member of our team/);
      expect(ticket.wrote().commands).toEqual([]);
    },
  );
});

describe('a later message', () => {
  it('is read against the open question, and its answer goes to that request', () => {
    const ticket = after(CONFIRM).wrote('Yes');
    expect(ticket.run.status).toBe('processing');
    expect(ticket.sent('call')[0].call).toMatchObject({
      conversation: { mails: [{ body: 'Yes' }], followUp: true, open: [{ number: 1, question: 'confirm' }] },
    });
    expect(ticket.read(answer('go')).sent('tell_request')).toMatchObject([
      { number: 1, event: { answer: { stance: 'go' } } },
    ]);
  });

  it('agrees to nothing when nothing was asked, but can take a request back', () => {
    const ticket = after(APPROVAL).says(answer('go'));
    expect([ticket.state, ticket.toRequests]).toEqual(['waiting_approval', []]);
    expect(ticket.replies[1]).toMatch(/review it first/);
    expect(ticket.says(answer('go', { orderId: '7002' })).sent('tell_request')).toMatchObject([
      { event: { answer: { stance: 'detail' } } },
    ]);
    expect(after(APPROVAL).says(answer('stop')).toRequests).toEqual([[1, 'answered']]);
  });

  it('in a burst is read together with the first, and voids the first reading', () => {
    const ticket = new Ticket().wrote('Cancel it');
    const { turn } = ticket.run;
    expect(ticket.wrote('Wait').sent('call')[0].call).toMatchObject({
      conversation: { mails: [{ body: 'Cancel it' }, { body: 'Wait' }] },
    });
    expect(ticket.run.turn).toBeGreaterThan(turn);
  });

  it('holds back the reply until it is read, so that both get one', () => {
    const ticket = asking('cancel').wrote().reported(1, CANCELLED);
    expect(ticket.replies).toEqual([]);
    ticket.read(reading(['tracking'])).reported(2, NOT_SHIPPED);
    expect(ticket.replies).toEqual([expect.stringMatching(/cancelled[^]*not shipped/)]);
  });

  it('after a resolution is routed afresh, and old news is not repeated', () => {
    const ticket = after(CANCELLED).wrote();
    expect(ticket.sent('call')[0].call).toMatchObject({ conversation: { open: [], earlierOrderIds: [orderId] } });
    ticket.read(reading(['tracking'])).reported(2, NOT_SHIPPED);
    expect(ticket.state).toBe('resolved');
    expect(ticket.replies[1]).not.toMatch(/cancelled/);
  });

  it('that only thanks leaves the ticket resolved', () => {
    const ticket = after(CANCELLED).says(THANKS);
    expect([ticket.state, ticket.toRequests]).toEqual(['resolved', []]);
  });
});

describe('machine mail', () => {
  it('is ignored, and a person who then writes is heard', () => {
    const ticket = new Ticket().says(MACHINE);
    expect([ticket.run.status, ticket.commands]).toEqual(['ignored', []]);
    expect(ticket.says(reading(['cancel'])).toRequests).toEqual([[1, 'opened']]);
  });

  it.each([CONFIRM, APPROVAL, CANCELLED])('gets no reply and leaves a ticket $status', (report) => {
    const ticket = after(report).says(MACHINE);
    expect([ticket.state, ticket.commands]).toEqual([report.status, []]);
  });
});

describe('the cap on replies', () => {
  it('gives the ticket to a person, with no reply and no new work', () => {
    const ticket = new Ticket({ replies: { perTicket: 2 } })
      .says(reading(['cancel']))
      .reported(1, CANCELLED)
      .says(THANKS);
    expect(ticket.replies).toHaveLength(2);
    ticket.says(reading(['cancel']));
    expect([ticket.reasons, ticket.notified, ticket.toRequests]).toEqual([['reply_cap'], ['ticket.escalated'], []]);
  });

  it("counts the sender's other tickets", () => {
    const states = [29, 30].map((sent) => new Ticket().says(reading(['cancel']), sent).state);
    expect(states).toEqual(['working', 'escalated']);
  });
});

describe('a staff message', () => {
  it.each([
    ['reading', () => new Ticket().wrote(), []],
    ['working', () => asking('cancel'), [[1, 'withdrawn']]],
    ['waiting_customer', () => after(CONFIRM), [[1, 'withdrawn']]],
    ['waiting_approval', () => after(APPROVAL), [[1, 'withdrawn']]],
    ['resolved', () => after(CANCELLED), []],
    ['ignored', () => new Ticket().says(MACHINE), []],
    ['escalated', () => asking('agent').reported(1, NO_FLOW), []],
    ['stalled', () => asking('cancel').on({ type: 'parked' }), [[1, 'withdrawn']]],
  ])('ends all replies and work from %s', (state, start, withdrawn) => {
    const ticket = start();
    expect(ticket.state).toBe(state);
    expect([ticket.staffWrote().run.status, ticket.toRequests, ticket.notified]).toEqual(['escalated', withdrawn, []]);
    const { run } = ticket;
    expect(ticket.says(answer('go')).on({ type: 'deadline' }).on({ type: 'replayed' }).run).toEqual(run);
  });

  it('leaves staff, not the customer, to hear of a write that was already under way', () => {
    const ticket = asking('cancel').staffWrote().reported(1, CANCELLED);
    expect([ticket.notified, ticket.replies]).toEqual([['ticket.escalated'], []]);
    expect(ticket.run.data.handover?.summary).toMatch(/cancel, order 7001: resolved/);
  });
});

describe('a deadline', () => {
  it.each([
    ['reading', 0.5, 'too_slow', () => new Ticket().wrote()],
    ['work', 0.5, 'too_slow', () => asking('cancel')],
    ['an answer', 168, 'no_answer', () => after(CONFIRM)],
    ['an approval', 72.5, 'approval_expired', () => after(APPROVAL)],
  ])('ends the wait for %s after %d hours, and tells both staff and customer', (_, hours, reason, start) => {
    const ticket = start();
    expect(ticket.run.deadline).toBe(NOW + hours * HOUR);
    ticket.on({ type: 'deadline' });
    expect([ticket.state, ticket.reasons]).toEqual(['escalated', [reason]]);
    expect(ticket.notified.toSorted()).toEqual(['ticket.escalated', 'ticket.replied']);
  });

  it('still tells what was done', () => {
    const ticket = asking('cancel', 'tracking').reported(1, CANCELLED).on({ type: 'deadline' });
    expect(ticket.toRequests).toEqual([[2, 'withdrawn']]);
    expect(ticket.replies).toEqual([expect.stringMatching(/cancelled order 7001[^]*member of our team/)]);
  });
});

describe('windows are judged by when the customer first asked', () => {
  const later = NOW + 48 * HOUR;

  it('though they chase it before it is read', () => {
    const ticket = new Ticket()
      .wrote()
      .wrote('Any news?', later)
      .read(reading(['refund']));
    expect(ticket.sent('tell_request')).toMatchObject([{ event: { type: 'opened', wroteAt: NOW } }]);
  });

  it('though the agent had a question before it passed the request on', () => {
    const ticket = asking('agent').reported(1, {
      status: 'waiting_customer',
      notes: [{ kind: 'text', text: 'Which?' }],
    });
    ticket.wrote('The lamp', later).read(reading([]));
    ticket.reported(1, { status: 'delegated', final: true, requests: [requestFor('refund')], notes: [] });
    expect(ticket.sent('tell_request')).toMatchObject([{ event: { type: 'opened', wroteAt: NOW } }]);
  });

  it('and a new request by its own message', () => {
    const ticket = after(CANCELLED)
      .wrote('Another thing', later)
      .read(reading(['refund']));
    expect(ticket.sent('tell_request')).toMatchObject([{ event: { type: 'opened', wroteAt: later } }]);
  });
});

describe('a parked step', () => {
  it('gives the ticket to a person until it is replayed', () => {
    const ticket = asking('cancel').on({ type: 'parked' });
    expect([ticket.run.status, ticket.reasons, ticket.toRequests]).toEqual(['escalated', ['parked'], []]);
    ticket.on({ type: 'replayed' }).reported(1, CANCELLED);
    expect([ticket.state, ticket.reasons]).toEqual(['resolved', undefined]);
  });
});

describe('a flow that goes into shadow under way', () => {
  const inShadow = (ticket: Ticket) => {
    ticket.context.policy = contextOf({ policy: { modes: { cancel: 'shadow' } } }).policy;
    return ticket;
  };

  it.each([
    ['its next question', (ticket) => ticket.says(answer('unsure')).reported(1, CONFIRM)],
    ['its question again', (ticket) => ticket.says(reading([]))],
    ['a word of thanks', (ticket) => ticket.says(THANKS)],
    ['a handover on an alarm', (ticket) => ticket.says(alarm('legal_threat'))],
    ['a handover at the deadline', (ticket) => ticket.on({ type: 'deadline' })],
  ])('keeps back %s, though an earlier request was live', (_, next) => {
    const ticket = inShadow(asking('cancel', 'tracking').reported(2, NOT_SHIPPED).reported(1, CONFIRM));
    next(ticket);
    expect([ticket.state, ticket.replies.length]).toEqual(['escalated', 1]);
    expect(ticket.toRequests).toEqual([[1, 'withdrawn']]);
  });

  it.each([CONFIRM, APPROVAL, CANCELLED, SHIPPED])('leaves what it reported as $status out of the reply', (report) => {
    const ticket = inShadow(asking('cancel', 'tracking').reported(1, report)).reported(2, NOT_SHIPPED);
    expect([ticket.state, ticket.reasons, ticket.replies]).toEqual(['escalated', ['shadow'], [expect.any(String)]]);
    expect(ticket.replies).toEqual(asking('tracking').reported(1, NOT_SHIPPED).replies);
  });

  it('tells staff, and not the customer, of a write that had already gone to the store', () => {
    const ticket = inShadow(asking('cancel')).reported(1, CANCELLED);
    expect([ticket.replies, ticket.run.data.handover!.summary]).toEqual([
      [],
      expect.stringContaining('Result: cancelled.'),
    ]);
  });
});
