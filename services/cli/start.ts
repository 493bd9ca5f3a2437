import { demoEmail, demoOrderId } from '../../libs/connectors/sandbox/demo-orders';
import { storeUrl } from '../../libs/connectors/store-settings';
import { People } from '../../libs/people/people';
import type { Running } from '../../libs/platform/bootstrap';
import { readSettings, type Settings } from '../../libs/platform/settings';
import { tuneForServing } from '../../libs/platform/tuning';
import { Keys } from '../../libs/policy/keys';
import { TRIAGE } from './invocation';
import { announceServer, forgetServer } from './local-server';

export type Starter = (settings: Settings) => Promise<Running>;

function firstTicket({ url, newKeys }: Running): string[] {
  const id = `hello-${Date.now().toString(36)}`;
  const text = `Where is my order ${demoOrderId(0, 0)}?`;
  const ticket = JSON.stringify({ id, customer: { email: demoEmail(0), verified: true }, body: text });
  const curl = `curl -s -w '\\n' -H "Authorization: Bearer ${newKeys.INGEST_KEY ?? '$INGEST_KEY'}" ${url}/v1/tickets`;
  return [
    '',
    'Push a ticket and read the reply, from this folder:',
    `  ${TRIAGE} send "${text}"`,
    'or as a platform would:',
    `  ${curl} -H 'Content-Type: application/json' -d '${ticket}' && sleep 1 && ${curl}/${id}`,
  ];
}

async function consoleLink({ SERVICES, PUBLIC_URL }: Settings, { app, url }: Running): Promise<string[]> {
  if (!SERVICES.includes('gateway')) return [];
  const token = await app.get(People).offerSetup();
  const link = new URL(token ? `/setup#${token}` : '/', PUBLIC_URL ?? url).href;
  return ['', token ? "Create the console's administrator. This link works once:" : 'The console:', `  ${link}`];
}

async function welcome(settings: Settings, running: Running): Promise<string> {
  const { SERVICES, DATABASE_URL, DATA_DIR, KAFKA_BROKERS, REPLY_URL } = settings;
  const store = storeUrl(settings);
  const keys = Object.entries(running.newKeys).flatMap(([name, key]) => (key ? [`  ${name}=${key}`] : []));
  return [
    `ticket-triage is ready at ${running.url}`,
    `  services  ${SERVICES.join(', ')}`,
    `  database  ${DATABASE_URL ? 'PostgreSQL' : `embedded, in ${DATA_DIR}`}`,
    `  messages  ${KAFKA_BROKERS ? 'Kafka' : 'in process'}`,
    `  store     ${store ? new URL(store).origin : 'sandbox with demo orders (neither STORE_URL nor SHOPIFY_URL is set)'}`,
    `  events    ${REPLY_URL ? new URL(REPLY_URL).origin : 'only kept (REPLY_URL is not set)'}`,
    ...(keys.length > 0 ? ['', 'Your keys. Only their hashes are stored, so they are shown this once:', ...keys] : []),
    ...(await consoleLink(settings, running)),
    ...(SERVICES.includes('gateway') && !store ? firstTicket(running) : []),
  ].join('\n');
}

export async function start(starter: Starter): Promise<void> {
  const settings = readSettings(process.env);
  tuneForServing();
  // A container's first process ignores a signal that it does not handle, and a start may wait long for a server.
  let stop: (signal: string) => void = () => process.exit(0);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop(signal));
  const running = await starter(settings);
  const local = !settings.DATABASE_URL;
  if (local) {
    const key = running.app.get(Keys).lend({ role: 'administrator', name: 'command line' });
    announceServer(settings.DATA_DIR, { url: running.url, key });
  }
  console.log(await welcome(settings, running));

  // npm forwards a terminal's Ctrl-C, so the signal can come twice.
  await new Promise((resolve) => (stop = resolve));
  if (local) forgetServer(settings.DATA_DIR);
  await running.app.close();
  process.exit(0);
}
