import { randomBytes } from 'node:crypto';
import type { LogEntry } from '../../libs/engine/ticket-file';
import { GatewayClient, ticketPath, type GatewayOptions } from './gateway-client';
import { TRIAGE } from './invocation';
import { printable } from './terminal';

interface SendOptions extends GatewayOptions {
  from: string;
  unverified?: boolean;
  ticket?: string;
}

function describe(entry: LogEntry): string {
  switch (entry.kind) {
    case 'step': {
      const { event, from, to } = entry;
      const routes = event.type === 'read' && event.reading.kind === 'requests' ? event.reading.routing.routes : [];
      const sure = routes.map(({ route, confidence }) => ` [${route} ${Math.round(confidence * 100)}%]`).join('');
      return `${event.type}: ${from} -> ${to}${sure}`;
    }
    case 'tool':
      return `  tool ${entry.tool}: ${entry.outcome}`;
    case 'failure':
      return `  ${entry.call} failed: ${entry.error}`;
    case 'notification':
      return `  event ${entry.notification.type}`;
  }
}

export async function send(text: string, options: SendOptions): Promise<void> {
  const gateway = new GatewayClient(options);
  const fresh = `cli-${randomBytes(4).toString('hex')}`;
  const id = options.ticket ?? fresh;
  const log = async (): Promise<LogEntry[]> =>
    (await gateway.call<{ entries: LogEntry[] }>(ticketPath(id, '/log'))).entries;

  const seen = options.ticket ? (await log()).length : 0;
  if (options.ticket) await gateway.call(ticketPath(id, '/messages'), { id: fresh, author: 'customer', body: text });
  else
    await gateway.call('/v1/tickets', {
      id,
      customer: { email: options.from, verified: !options.unverified },
      body: text,
    });
  const { status, routes, handover } = await gateway.settled(id);
  const entries = (await log()).slice(seen);

  const replies = entries.flatMap((entry) =>
    entry.kind === 'notification' && entry.notification.type === 'ticket.replied' ? [entry.notification.data.body] : [],
  );
  const lines = [
    `Ticket ${id}: ${status}`,
    `Route: ${routes.join(', ') || 'none'}`,
    '',
    ...entries.map((entry) => `  ${entry.flow.padEnd(9)}${describe(entry)}`),
    ...(replies.length > 0 ? replies.flatMap((reply) => ['', reply]) : ['', 'No reply was sent.']),
    ...(handover ? ['', 'Summary for staff:', handover.summary] : []),
    ...(status === 'waiting_customer' ? ['', `To answer: ${TRIAGE} send --ticket ${id} "..."`] : []),
    ...(status === 'waiting_approval' ? ['', `To decide, open the console: ${gateway.url}/approvals`] : []),
    ...(status === 'processing' ? ['', `It is still being worked on. To see why: ${TRIAGE} doctor`] : []),
  ];
  console.log(printable(lines.join('\n')));
}
