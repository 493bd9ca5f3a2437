import type { MemoryJob } from '../domain/agent';
import type { Approval } from '../domain/approval';
import type { LedgerEntry } from '../domain/ledger';
import {
  TICKET_RUN,
  type Call,
  type Command,
  type FlowEvent,
  type FlowName,
  type Notification,
  type Topic,
} from '../domain/messages';
import type { Money } from '../domain/money';
import type { Order } from '../domain/order';
import type { Ticket } from '../domain/ticket';
import type { Run } from '../flow/flow';

/** The format of stored runs and messages that this release reads and writes. */
export const FORMAT = 1;

/** The store's answer to the router, when it was asked for, and where the customer's ledger then ended. */
export interface PassedOrders {
  orders: Order[];
  at: number;
  lastPosition: number;
}

/** A message for one run. One that carries a `turn` is void once the run has moved on. */
export type Message = { run: number; turn?: number; passed?: PassedOrders } & ({ event: FlowEvent } | { call: Call });

/** An outbox row. It stays until the commit that records its effect deletes it, so a repeat finds nothing to do. */
export interface Stored<Body = Message> {
  id: string;
  topic: Topic;
  body: Body;
  attempts: number;
}

export const isFromStaff = ({ body }: Stored): boolean => 'event' in body && body.event.type.startsWith('staff_');

export type StoredRun = Run & { attempts: number };

/** All that one turn needs to know about a ticket, read in one statement. */
export interface TicketFile {
  ticket: Ticket;
  /** Rises with every commit and every accepted message or decision. A turn commits only on the version it read. */
  version: number;
  format: number;
  runs: Map<number, StoredRun>;
  messages: Stored[];
  approvals: Approval[];
  /** This customer's recent and unsettled writes and those settled by hand, from all their tickets. */
  ledger: LedgerEntry[];
  lastPosition: number;
  /** Today's automatic payouts, by currency. */
  payouts: Record<string, number>;
  /** Automatic replies on this sender's earlier tickets within the hour. */
  repliesToSender: number;
  writesPaused?: boolean;
  /** Of a file that waited in the in-tray. Its turn commits only if these still hold. */
  keptUnder?: Controls;
}

export interface Controls {
  writesPaused: boolean;
  policyVersion: number;
}

export type LogEntry = { at: number; run: number; flow: FlowName } & (
  | { kind: 'step'; event: FlowEvent; from: string; to: string; commands: Command['type'][]; policy: string }
  | { kind: 'tool'; tool: string; outcome: string; detail?: unknown }
  | { kind: 'failure'; call: Call['type']; error: string; parked: boolean }
  | { kind: 'notification'; notification: Notification }
);

/** For what a person does to a ticket that no flow hears of, and so would not log. */
export function byHand(tool: string, outcome: string, detail: { by: string }): LogEntry {
  return { at: Date.now(), run: TICKET_RUN, flow: 'router', kind: 'tool', tool, outcome, detail };
}

export interface Outgoing {
  topic: Topic;
  body: Message | Notification | MemoryJob;
  attempts: number;
  /** Absent: send it now. Null: park it. */
  delayMs?: number | null;
  error?: string;
}

/** What a turn commits, all or nothing. */
export interface Changes {
  runs: Set<number>;
  log: LogEntry[];
  consumed: string[];
  outgoing: Outgoing[];
  ledger: Set<LedgerEntry>;
  approvals: Set<Approval>;
  payouts: (Money & { cap: number })[];
  replies: number;
}
