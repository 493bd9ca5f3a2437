import { statSync } from 'node:fs';
import type { Mail } from '../domain/reading';
import type { Route } from '../domain/request';
import { normalEmail, type Customer } from '../domain/ticket';
import { Columns } from './columns';
import { orderShownBy, readDate, type DateOrder } from './dates';
import { isObject } from './json-records';
import { Labels } from './labels';
import { readMessages, type ExportedMessage, type ExportOptions } from './messages';
import { readRows, type Fault } from './rows';

const ADDRESS = /[^\s@<>"(),;:]+@[^\s@<>"(),;:]+/;
const LONGEST_SENDER = 1000;
const LONGEST_QUOTED = 40;

export interface TicketOptions extends ExportOptions {
  /** For dates that name none. */
  timeZone: string;
  dates?: DateOrder;
}

/** A ticket's opening message. */
export interface PastTicket {
  id: string;
  line?: number;
  /** `email` is empty, and `verified` absent, where the source does not say. */
  customer: Omit<Customer, 'verified'> & Partial<Customer>;
  mail: Mail;
  /** When the customer wrote. */
  at?: number;
  /** What the shop filed it under. */
  label?: Route[];
  unknownLabels?: string[];
}

export type UnreadRow = Fault & { id?: string };

const quoted = (text: string): string => JSON.stringify(text.slice(0, LONGEST_QUOTED));

/** A file has one date format, so a 31/01 anywhere settles 02/01. A file that shows both settles nothing. */
async function dateOrderOf(
  path: string,
  columns: Columns,
  { encoding }: TicketOptions,
): Promise<DateOrder | undefined> {
  // A second reader would take rows away from a pipe.
  if (!statSync(path).isFile()) return undefined;
  const shown = new Set<DateOrder | undefined>();
  for await (const row of readRows(path, columns, { encoding }))
    if ('cells' in row) shown.add(orderShownBy(columns.text(row.cells, 'date') ?? ''));
  shown.delete(undefined);
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** One ticket for each row of a help desk's export. */
export async function* readTickets(path: string, options: TicketOptions): AsyncGenerator<PastTicket | UnreadRow> {
  const columns = new Columns(options.column);
  const labels = new Labels(options.map);
  let fileOrder: Promise<DateOrder | undefined> | undefined;

  async function ticketOf({ line, mail, cells, ...message }: ExportedMessage): Promise<PastTicket | UnreadRow> {
    const id = String(message.id).trim();
    const refuse = (fault: string): UnreadRow => ({ line, id, fault });
    if (!mail.subject && !mail.body && !mail.html) return refuse('has no text');

    const date = columns.text(cells, 'date');
    const timeZone = columns.zone(cells) ?? options.timeZone;
    let at = date === undefined ? undefined : readDate(date, timeZone, options.dates);
    if (at === 'ambiguous') at = readDate(date!, timeZone, await (fileOrder ??= dateOrderOf(path, columns, options)));
    if (at === 'ambiguous')
      return refuse(`has the ambiguous date ${quoted(date!)}; give --dates day-first or --dates month-first`);
    if (at === 'unreadable') return refuse(`has ${quoted(date!)} for a date; write it as 2026-03-31 14:05`);

    const said = columns.text(cells, 'verified');
    const verified = said !== undefined && /^(true|yes|y|1(\.0)?)$/i.test(said);
    if (said !== undefined && !verified && !/^(false|no|n|0(\.0)?)$/i.test(said))
      return refuse(`has ${quoted(said)} for "verified"; write true or false`);
    // In the Ticket API's own shape, silence means no.
    const isTold = columns.all(cells, 'verified').length > 0 || isObject(cells.get('customer'));

    const name = columns.text(cells, 'name');
    const [email = ''] = ADDRESS.exec((columns.text(cells, 'email') ?? name ?? '').slice(0, LONGEST_SENDER)) ?? [];
    const customer = { email: normalEmail(email), name, verified: isTold ? verified : undefined };
    const { routes, unknown } = labels.read(columns.all(cells, 'label'));
    return { id, line, customer, mail, at, label: routes.length > 0 ? routes : undefined, unknownLabels: unknown };
  }

  for await (const message of readMessages(path, columns, options))
    yield 'fault' in message ? message : await ticketOf(message);
}
