import type { Money } from './money';
import type { Write, Written } from './write';

/** Recorded before the store is called. */
export interface Intent {
  write: Write;
  request: number;
  basis: string;
  value: Money;
  /** Ids of the order's returns, refunds and reshipments beforehand, so that ours can be told from them. */
  known: string[];
  approvalId?: string;
  /** When the order that it was decided on was read. */
  at: number;
}

/** One write to the store. `unknown` may or may not have happened, and blocks further writes on its order. */
export interface LedgerEntry {
  /** The Idempotency-Key. */
  key: string;
  ticketId: string;
  /** Its place among this customer's writes. Two tickets cannot take the same one, which serialises them. */
  position: number;
  status: 'pending' | 'done' | 'failed' | 'unknown';
  attempts: number;
  intent: Intent;
  result?: Written['result'] | null;
}
