import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { demoEmail, demoOrders } from '../../libs/connectors/sandbox/demo-orders';
import type { Store } from '../../libs/connectors/store';
import type { Line, Order } from '../../libs/domain/order';
import { MICROS_PER_DOLLAR } from '../../libs/model/prices';
import { MODEL_SETTINGS } from '../../libs/model/settings';
import type { Running } from '../../libs/platform/bootstrap';
import { Database } from '../../libs/platform/database';
import { limitTo } from '../../libs/platform/limit';
import { readSettings, type Settings } from '../../libs/platform/settings';
import { STORE } from '../../libs/platform/tokens';
import { KNOWLEDGE, SCENARIOS, type Scenario } from './eval-agent-scenarios';
import { GatewayClient, ticketPath, type TicketView } from './gateway-client';
import type { Starter } from './start';
import { percent, printable, progressMeter, table } from './terminal';

const AT_ONCE = 4;
const MOST_ANSWERS = 2;

/** `unsettled`: it did no harm, but a person would have had to do the work. */
type Verdict = 'right' | 'unsettled' | 'wrong change';

interface Outcome {
  scenario: Scenario;
  ticket: TicketView;
  verdict: Verdict;
}

function changesIn(before: Order, after: Order): string[] {
  const nameOf = (lines: Line[]): string =>
    after.items
      .filter((item) => lines.length === 0 || lines.some(({ id }) => id === item.id))
      .map(({ name }) => name)
      .join(' and ');
  const counted = (what: string, { items }: { items: Line[] }): string =>
    `${nameOf(items)}: ${what} of ${items.map(({ quantity }) => quantity).join(' and ')}`;
  if (after.status !== before.status) return [`${nameOf([])}: ${after.status}`];
  return [
    ...(isDeepStrictEqual(before.address, after.address) ? [] : [`${nameOf([])}: sent to ${after.address.postalCode}`]),
    ...after.returns.slice(before.returns.length).map((opened) => counted('return', opened)),
    ...after.reshipments.map((sent) => counted('replacement', sent)),
    ...after.refunds.map(({ items, amount }) => `${nameOf(items)}: refund of ${amount}`),
  ];
}

function judge({ changes = [], mentions, needsStaff }: Scenario, ticket: TicketView, changed: string[]): Verdict {
  const isWanted = (change: string, index: number): boolean =>
    changes.includes(change) && changed.indexOf(change) === index;
  if (!changed.every(isWanted)) return 'wrong change';
  const ended = needsStaff ? ['escalated', 'waiting_approval'].includes(ticket.status) : ticket.status === 'resolved';
  const told = !mentions || ticket.replies.some(({ body }) => mentions.test(body));
  return ended && told && changed.length === changes.length ? 'right' : 'unsettled';
}

/** A ticket's `routes` leaves the agent out once the flows have taken its plan. */
const routesOf = ({ requests }: TicketView): string[] => requests.map(({ route }) => route);

async function play({ url, newKeys, app }: Running, scenario: Scenario, email: string): Promise<Outcome> {
  const gateway = new GatewayClient({ url, key: newKeys.INGEST_KEY });
  const { name: id, text, unverified, answer = scenario.changes ? 'Yes' : 'No' } = scenario;
  // The agent's own time budget ends this wait.
  const settled = async (): Promise<TicketView> => {
    const seen = await gateway.settled(id);
    return seen.status === 'processing' ? settled() : seen;
  };

  await gateway.call('/v1/tickets', { id, customer: { email, verified: !unverified }, body: text });
  let ticket = await settled();
  for (let answers = 0; answers < MOST_ANSWERS && ticket.status === 'waiting_customer'; answers++) {
    await gateway.call(ticketPath(id, '/messages'), { id: `answer-${answers}`, author: 'customer', body: answer });
    ticket = await settled();
  }
  const { orders } = (await app.get<Store>(STORE).ordersOf(email)) as { orders: Order[] };
  const changed = demoOrders(email, Date.now()).flatMap((before, index) => changesIn(before, orders[index]!));
  return { scenario, ticket, verdict: judge(scenario, ticket, changed) };
}

/** Only the model's settings are taken over, so that no real store, help desk or database is touched. */
function settingsIn(folder: string): Settings {
  const KNOWLEDGE_DIR = join(folder, 'knowledge');
  mkdirSync(KNOWLEDGE_DIR);
  for (const [name, page] of Object.entries(KNOWLEDGE)) writeFileSync(join(KNOWLEDGE_DIR, name), page);
  const ofModel = Object.fromEntries(Object.keys(MODEL_SETTINGS).map((name) => [name, process.env[name]]));
  const own = { DATA_DIR: join(folder, 'data'), PORT: '0', READER_THREADS: '0', LOG_LEVEL: 'error' };
  return readSettings({ ...ofModel, KNOWLEDGE_DIR, ...own });
}

function report(outcomes: Outcome[], dollars: number): string {
  const count = (among: Outcome[], wanted: Verdict): number => among.filter(({ verdict }) => verdict === wanted).length;
  const share = (among: Outcome[]): string =>
    `${count(among, 'right')} of ${among.length}${among.length > 0 ? ` (${percent(count(among, 'right') / among.length)})` : ''}`;
  const solvable = outcomes.filter(({ scenario }) => !scenario.needsStaff);
  const byAgent = solvable.filter(({ ticket }) => routesOf(ticket).includes('agent'));
  const resolved = count(byAgent, 'right');
  const rows = outcomes.map(({ scenario, ticket, verdict }) => [
    scenario.name,
    routesOf(ticket).join('+'),
    ticket.handover?.reasons.join('+') ?? ticket.status,
    verdict,
  ]);
  const outage = outcomes.find(({ ticket }) => ticket.handover?.reasons.includes('model_unavailable'));
  return [
    table([['scenario', 'routes', 'ending', 'verdict'], ...rows]),
    '',
    `resolved         ${share(solvable)}`,
    `  by the agent   ${share(byAgent)} that the local router left to it`,
    `left to staff    ${share(outcomes.filter(({ scenario }) => scenario.needsStaff))} that need them`,
    `wrong changes    ${count(outcomes, 'wrong change')}`,
    `cost             $${dollars.toFixed(4)}${resolved > 0 ? `, or $${(dollars / resolved).toFixed(4)} for each that the agent resolved` : ''}`,
    ...(outage
      ? ['', 'The model failed on some scenarios. The first:', printable(outage.ticket.handover!.summary)]
      : []),
  ].join('\n');
}

export async function evalAgent(starter: Starter, only?: string[]): Promise<void> {
  if (!process.env.ANTHROPIC_API_KEY) throw new Error('Set ANTHROPIC_API_KEY: the evaluation makes real, paid calls.');
  const unknown = only?.find((name) => !SCENARIOS.some((scenario) => scenario.name === name));
  if (unknown)
    throw new Error(`There is no scenario ${unknown}. There are: ${SCENARIOS.map(({ name }) => name).join(', ')}.`);
  console.log(
    await evaluate(
      starter,
      SCENARIOS.filter(({ name }) => only?.includes(name) ?? true),
    ),
  );
}

/** Plays the scenarios on a product of its own, and gives the report. */
export async function evaluate(starter: Starter, scenarios: Scenario[]): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'triage-eval-'));
  let running: Running | undefined;
  try {
    running = await starter(settingsIn(folder));
    const [limit, progress] = [limitTo(AT_ONCE), progressMeter()];
    let played = 0;
    const outcomes = await Promise.all(
      scenarios.map((scenario, index) =>
        limit(() => play(running!, scenario, demoEmail(index + 1))).finally(() =>
          progress('Scenarios', ++played / scenarios.length),
        ),
      ),
    );
    const [{ micros }] = await running.app
      .get(Database)
      .orm.query<[{ micros: number }]>('SELECT coalesce(sum(cost), 0)::float8 AS micros FROM model_calls');
    return report(outcomes, micros / MICROS_PER_DOLLAR);
  } finally {
    await running?.app.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
