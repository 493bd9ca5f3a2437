import type { Call, FlowEvent, Notification } from '../domain/messages';
import type { Order } from '../domain/order';
import type { Context, Flow } from '../flow/flow';
import type { Changes, TicketFile } from './ticket-file';

/** The turn that a call is made in. What a call adds to `changes` commits with the step that its answer causes. */
export interface Desk {
  readonly file: TicketFile;
  readonly changes: Changes;
  /** The store's answer in this turn, shared so that the router and the flows ask once. */
  orders?: Promise<Order[]>;
  /** That answer is no older than this. */
  readonly ordersSince: number;
  /** Whether the ticket has moved on, or writes were paused or resumed, since `file` was read. */
  isStale(): Promise<boolean>;
}

export interface Caller extends Context {
  desk: Desk;
  /** If this attempt fails, the call is parked. */
  lastAttempt: boolean;
  notify(notification: Notification): void;
  record(tool: string, outcome: string, detail?: unknown): void;
}

/**
 * `later`: something else must finish first. `paused`: it is a write, and writes are paused.
 * `until_woken`: the work goes on outside the turn, and sends the ticket to its topic when it ends.
 */
export type Wait = 'later' | 'paused' | 'until_woken';

/** A failure is thrown. */
export type CallAnswer = FlowEvent | Wait;

/** A flow, and what does its I/O. */
export interface Worker {
  flow: Flow;
  call(call: Call, caller: Caller): Promise<CallAnswer>;
}
