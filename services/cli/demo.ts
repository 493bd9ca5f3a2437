import { randomInt } from 'node:crypto';
import { demoEmail, demoOrderId } from '../../libs/connectors/sandbox/demo-orders';
import type { Readiness } from '../../libs/platform/http/health.controller';
import { limitTo } from '../../libs/platform/limit';
import { DEMO_TICKETS } from './demo-tickets';
import { GatewayClient, ticketPath, type GatewayOptions, type TicketView } from './gateway-client';

const AT_ONCE = 32;

async function play(gateway: GatewayClient, customer: number, index: number): Promise<TicketView> {
  const { subject, body, answer, unverified, headers } = DEMO_TICKETS[index % DEMO_TICKETS.length]!;
  const filled = (text: string): string =>
    text.replace(/\{(\d)\}/g, (_, sample: string) => demoOrderId(customer, Number(sample)));
  const id = `demo-${customer}`;
  const sender = { email: demoEmail(customer), verified: !unverified };
  await gateway.call('/v1/tickets', { id, customer: sender, subject: filled(subject), body: filled(body), headers });
  const ticket = await gateway.settled(id);
  if (ticket.status !== 'waiting_customer' || !answer) return ticket;
  await gateway.call(ticketPath(id, '/messages'), { id: 'answer', author: 'customer', body: filled(answer) });
  return gateway.settled(id);
}

function tally(title: string, names: string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const rows = [...counts]
    .toSorted(([, a], [, b]) => b - a)
    .map(([name, count]) => `${String(count).padStart(7)}  ${name}`);
  return [title, ...rows].join('\n');
}

export async function demo(options: GatewayOptions & { count: number }): Promise<void> {
  const gateway = new GatewayClient(options);
  const { store } = await gateway.call<Readiness>('/readyz');
  if (store !== 'sandbox') throw new Error('This gateway has a real store. The demo runs only on the sandbox.');

  // New customers each time, so that their orders are untouched.
  const first = randomInt(1, 9_000_000);
  const limit = limitTo(AT_ONCE);
  const plays = Array.from({ length: options.count }, (_, index) => limit(() => play(gateway, first + index, index)));
  const tickets = await Promise.all(plays);
  const statuses = tickets.map(({ status }) => status);
  const routes = tickets.flatMap((ticket) => ticket.routes);
  const report = [
    `Pushed ${tickets.length} tickets, ${tickets[0]!.id} to ${tickets.at(-1)!.id}.`,
    tally('Statuses', statuses),
    tally('Routes', routes),
    `See them in the console: ${gateway.url}`,
  ];
  console.log(report.join('\n\n'));
}
