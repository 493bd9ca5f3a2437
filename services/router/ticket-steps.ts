import type { HandoverReason } from '../../libs/domain/handover';
import { READING, type Command, type Report, type RequestCommand } from '../../libs/domain/messages';
import type { Note } from '../../libs/domain/note';
import type { Mail, Reading } from '../../libs/domain/reading';
import type { Answer, Request } from '../../libs/domain/request';
import type { Context, Step } from '../../libs/flow/flow';
import { ReplyWriter } from '../../libs/language/replies/compose';
import { isShadowed } from '../../libs/policy/modes';
import { perPolicy } from '../../libs/policy/policy';
import { endInShadow, isSilent, isTicketSilent, wentIntoShadow } from './shadow';
import {
  afterReport,
  conversationOf,
  handoverOf,
  isOpen,
  isWaiting,
  resultOf,
  type TicketData,
  type TrackedRequest,
} from './ticket-data';

export type TicketStep = Step<TicketData>;

type Origin = Partial<Pick<TrackedRequest, 'parent' | 'shadow' | 'wroteAt'>>;

const FOR_AGENT: Request = { route: 'agent', details: {}, plain: false };
const HANDED_OVER: Note = { kind: 'handed_over' };

const writerFor = perPolicy(
  ({ timeZone, replies }) => new ReplyWriter({ timeZone, signature: replies.signature, overrides: replies.templates }),
);

/** A step being put together. The data is a copy, so changing it leaves the transition pure. */
export class Draft {
  readonly data: TicketData;
  private readonly commands: Command[] = [];

  constructor(
    data: TicketData,
    private readonly context: Context,
  ) {
    this.data = { ...data, requests: data.requests.map((request) => ({ ...request })) };
  }

  to(state: string): TicketStep {
    return { to: state, data: this.data, commands: this.commands };
  }

  read(): TicketStep {
    this.commands.push({ type: 'call', call: { type: 'read_messages', conversation: conversationOf(this.data) } });
    return this.to(READING);
  }

  take(reading: Reading, repliesToSender: number): TicketStep {
    const { data } = this;
    const mails = data.unread;
    data.unread = [];
    if (reading.kind === 'machine') return this.settle();
    data.replyOwed = true;
    data.language = reading.language;
    if (reading.kind !== 'thanks') data.excerpt = reading.excerpt;

    // Nothing is done that the customer could not be told about.
    const { perTicket, perSenderPerHour } = this.context.policy.replies;
    if (data.replies.length >= perTicket || repliesToSender + data.replies.length >= perSenderPerHour) {
      return this.handOver('reply_cap');
    }
    if (reading.kind === 'alarm') return this.handOver(reading.alarm);

    const { answers = [], requests = [] } = reading.kind === 'requests' ? reading : {};
    for (const { number, answer } of answers) this.forward(number, answer);
    // The answer to the agent's question is the agent's, or it and a flow would both act on it.
    if (data.requests.some(({ route, status }) => route === 'agent' && status === 'waiting_customer')) {
      return this.consultAgent(mails).settle();
    }
    const idle = !data.requests.some(isOpen);
    if (reading.kind === 'thanks') return this.settle(idle ? [{ kind: 'welcome' }] : []);
    for (const request of requests) if (request.route !== 'agent') this.open(request);
    if (requests.some(({ route }) => route === 'agent') || (idle && requests.length === 0)) this.consultAgent(mails);
    return this.settle();
  }

  /** Notes where a request stands, and opens the requests that it passes on. */
  collect(number: number, report: Report): this {
    const request = this.data.requests[number - 1];
    const wanted = request !== undefined && isOpen(request);
    this.record(number, report);
    if (!wanted) return this;
    const reported = this.data.requests[number - 1]!;
    const { parent, shadow, wroteAt } = reported;
    if (report.status === 'rerouted') this.open(report.request, { parent, shadow, wroteAt });
    else if (report.status === 'delegated')
      for (const next of report.requests) this.open(next, { parent: number, shadow, wroteAt });
    else if (shadow) this.silence(reported);
    return this;
  }

  open({ route, details, plain }: Request, origin: Origin = {}, mails: Mail[] = []): this {
    const { requests, replies, language = 'en' } = this.data;
    const { wroteAt = this.data.wroteAt } = origin;
    const others = requests.map(resultOf);
    const request: TrackedRequest = {
      number: requests.length + 1,
      route,
      status: 'working',
      wroteAt,
      details,
      parent: origin.parent,
      shadow: isSilent({ route, shadow: origin.shadow }, this.context) || undefined,
      notes: [],
    };
    requests.push(request);
    if (this.context.policy.modes[route] === 'off')
      Object.assign(request, { status: 'escalated', reason: 'switched_off', notes: [{ kind: 'handed_over', route }] });
    else if (route !== 'agent') this.tell(request, { type: 'opened', request: { route, details, plain }, wroteAt });
    else
      this.tell(request, {
        type: 'assigned',
        mails,
        language,
        wroteAt,
        others,
        replies: replies.map(({ body }) => body),
      });
    return this;
  }

  /** Waits for the requests at work, then sends the turn's one reply. */
  settle(extra: Note[] = []): TicketStep {
    const { requests } = this.data;
    const has = (status: TrackedRequest['status']): boolean => requests.some((request) => request.status === status);
    for (const request of requests) if (wentIntoShadow(request, this.context)) this.silence(request);
    for (const agent of requests.filter(({ awaitsFlows }) => awaitsFlows)) this.reportBack(agent);
    if (has('working')) return this.to('working');

    const handsOver = requests.some(({ status, notes }) => status === 'escalated' && notes.length > 0);
    // Questions come last, where the customer will answer them.
    const standing = [
      ...requests.filter(({ status }) => status === 'waiting_approval'),
      ...requests.filter(({ status }) => status === 'waiting_customer'),
    ];
    if (this.data.replyOwed)
      this.reply([...this.news(), ...this.ownWords(extra), ...standing.flatMap(({ notes }) => notes)]);
    for (const request of standing) request.asked = true;
    if (handsOver) this.alertStaff();

    if (has('waiting_customer')) return this.to('waiting_customer');
    if (has('waiting_approval')) return this.to('waiting_approval');
    if (has('escalated') || has('withdrawn')) return this.to('escalated');
    return this.to(requests.length > 0 ? 'resolved' : 'ignored');
  }

  /** Gives the whole ticket to a person. A parked step is left in place, so that it can be replayed. */
  handOver(reason: HandoverReason): TicketStep {
    const notes = [...this.news().filter(({ kind }) => kind !== 'handed_over'), ...this.ownWords([HANDED_OVER])];
    this.alertStaff(reason);
    this.withdraw(reason === 'parked' ? isWaiting : isOpen);
    if (reason !== 'reply_cap') this.reply(notes);
    return this.to(reason === 'parked' ? 'stalled' : 'escalated');
  }

  /** Staff have the ticket: nothing that is open goes on, and nothing untold is told. */
  yieldToStaff(): this {
    this.withdraw(isOpen).news();
    Object.assign(this.data, { unread: [], replyOwed: false });
    return this;
  }

  /** Staff give the ticket to a flow, which settles what had come to them. */
  handBack(request: Request): TicketStep {
    for (const earlier of this.yieldToStaff().data.requests) {
      if (earlier.status === 'escalated' || earlier.status === 'withdrawn')
        Object.assign(earlier, { status: 'rerouted', reason: undefined });
    }
    this.data.handover = undefined;
    return this.open(request).settle();
  }

  alertStaff(reason?: HandoverReason): this {
    this.data.handover = handoverOf(this.data, this.context.ticket, reason);
    // A help desk in shadow is left untouched: its staff have every ticket already.
    if (isShadowed(this.context.policy, this.context.ticket.platform)) return this;
    this.commands.push({ type: 'notify', notification: { type: 'ticket.escalated', data: this.data.handover } });
    return this;
  }

  send(body: string): this {
    const { ticket, now } = this.context;
    const id = `${ticket.id}-${this.data.replies.length + 1}`;
    this.data.replyOwed = false;
    this.data.replies = [...this.data.replies, { id, body, createdAt: new Date(now).toISOString() }];
    this.commands.push({ type: 'notify', notification: { type: 'ticket.replied', data: { replyId: id, body } } });
    return this;
  }

  record(number: number, report: Report): this {
    const request = this.data.requests[number - 1];
    const reported = request && afterReport(request, report);
    if (!reported) return this;
    if (reported.reason === 'shadow' || isSilent(reported, this.context)) reported.shadow = true;
    this.data.requests[number - 1] = reported;
    this.data.replyOwed = true;
    return this;
  }

  private withdraw(which: (request: TrackedRequest) => boolean): this {
    for (const request of this.data.requests.filter(which)) {
      this.tell(request, { type: 'withdrawn' });
      Object.assign(request, { status: 'withdrawn', notes: [], question: undefined, awaitsFlows: undefined });
    }
    return this;
  }

  private forward(number: number, answer: Answer): void {
    const request = this.data.requests[number - 1];
    if (!request || !isOpen(request)) return;
    const changed = answer.details !== undefined && JSON.stringify(answer.details) !== JSON.stringify(request.details);
    // With no question asked, only a retraction or a change counts, and a "yes" agrees to nothing.
    const unasked = !(request.question && request.asked) && answer.stance !== 'stop';
    if (unasked && !changed) return;
    const instructs = !request.question && answer.stance !== 'unsure';
    const stance = unasked ? (instructs ? 'detail' : 'unsure') : answer.stance;
    this.resume(request, { type: 'answered', answer: { stance, details: changed ? answer.details : undefined } });
  }

  /** A ticket has one agent at a time. */
  private consultAgent(mails: Mail[]): this {
    const agent = this.data.requests.find((request) => request.route === 'agent' && isOpen(request));
    if (!agent) return this.open(FOR_AGENT, {}, mails);
    this.resume(agent, { type: 'customer_answered', mails });
    return this;
  }

  private reportBack(agent: TrackedRequest): void {
    const delegated = this.data.requests.filter(
      ({ parent, status }) => parent === agent.number && status !== 'rerouted',
    );
    if (delegated.some(({ status }) => status === 'working')) return;
    agent.awaitsFlows = undefined;
    this.tell(agent, { type: 'flows_reported', results: delegated.map(resultOf) });
  }

  /** The notes of ended requests, each told once. */
  private news(): Note[] {
    return this.data.requests
      .filter((request) => !isOpen(request))
      .flatMap((request) => {
        const { notes } = request;
        request.notes = [];
        return isSilent(request, this.context) ? [] : notes;
      });
  }

  private reply(notes: Note[]): void {
    if (notes.length > 0) this.send(this.write(notes));
    this.data.replyOwed = false;
  }

  private write(notes: Note[]): string {
    const { policy, ticket } = this.context;
    return writerFor(policy).write({ language: this.data.language ?? 'en', name: ticket.customer.name, notes });
  }

  private ownWords(notes: Note[]): Note[] {
    return isTicketSilent(this.data.requests, this.context) ? [] : notes;
  }

  private silence(request: TrackedRequest): void {
    const ending = endInShadow(request, this.write(request.notes));
    this.withdraw((other) => other === request && isOpen(request));
    Object.assign(request, ending);
  }

  private resume(request: TrackedRequest, event: RequestCommand['event']): void {
    this.tell(request, event);
    Object.assign(request, { status: 'working', notes: [], question: undefined, asked: undefined });
  }

  private tell({ number, route }: TrackedRequest, event: RequestCommand['event']): void {
    this.commands.push({ type: 'tell_request', number, route, event });
  }
}
