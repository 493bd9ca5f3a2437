import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Classifier } from '../../libs/classifier/classifier';
import { openMerchantStore } from '../../libs/connectors/open-store';
import { readTickets, type TicketOptions } from '../../libs/exports/tickets';
import { readConversation } from '../../libs/language/reading/read';
import { readSettings, type Settings } from '../../libs/platform/settings';
import { collectSooner } from '../../libs/platform/tuning';
import { loadPolicy, type Policy } from '../../libs/policy/policy';
import { readOnly, readOrderFile, type OpenOrders } from '../../libs/replay/order-source';
import { differ } from '../../libs/replay/outcome';
import { replay, type Replayed, type ReplaySetup } from '../../libs/replay/replay';
import { reportPage } from '../../libs/replay/report/page';
import { notesOn, type Report } from '../../libs/replay/report/wording';
import { disagrees, emptySummary, summarise } from '../../libs/replay/summary';
import { FLOWS } from '../flows';
import { classifierInUse, classifierOn, hasShelf, withShelf } from './model-shelf';
import { reportText } from './replay-text';
import { fileProgress, print } from './terminal';

const USUAL_PAGE = 'replay-report.html';

interface ReplayOptions extends Omit<TicketOptions, 'timeZone'> {
  orders?: string;
  policy?: string;
  html?: string;
  json?: boolean;
  budget?: number;
  unverified?: boolean;
}

async function inUse({
  POLICY_FILE,
  DAILY_PAYOUT_MULTIPLE,
}: Settings): Promise<{ classifier: Classifier; policy: Policy }> {
  if (POLICY_FILE || !hasShelf())
    return { policy: loadPolicy(POLICY_FILE, DAILY_PAYOUT_MULTIPLE), classifier: await classifierInUse() };
  return withShelf(async (shelf) => ({ policy: await shelf.policy(), classifier: await classifierOn(shelf) }));
}

async function openOrders(path: string | undefined, settings: Settings): Promise<OpenOrders | undefined> {
  if (path) return readOrderFile(path, { onProgress: fileProgress('Reading orders', path) });
  const store = await openMerchantStore(settings);
  return store && readOnly(store);
}

/** Finds out before the work, not after it, that the page cannot be written. */
function checkPagePath(page: string, inputs: (string | undefined)[]): void {
  if (inputs.some((input) => input && resolve(input) === resolve(page)))
    throw new Error(`--html ${page} would overwrite an input.`);
  try {
    accessSync(existsSync(page) ? page : dirname(page), constants.W_OK);
  } catch (error) {
    throw new Error(`Cannot write ${page}: ${(error as Error).message}. Name another file with --html.`, {
      cause: error,
    });
  }
}

function entryOf(row: Replayed): object {
  if ('fault' in row)
    return { id: row.id, line: row.line, status: 'unreadable', error: `line ${row.line} ${row.fault}` };
  const { ticket, outcome, proposed } = row;
  return {
    id: ticket.id,
    line: ticket.line,
    createdAt: ticket.at === undefined ? undefined : new Date(ticket.at).toISOString(),
    ...outcome,
    ...(ticket.label && { label: ticket.label, agrees: !disagrees(row) }),
    ...(proposed && differ(outcome, proposed) && { proposed }),
  };
}

export async function replayFile(path: string, options: ReplayOptions): Promise<void> {
  collectSooner();
  const settings = readSettings(process.env);
  const page = options.html ?? (options.json ? undefined : USUAL_PAGE);
  if (page) checkPagePath(page, [path, options.orders, options.policy]);
  const proposed = options.policy ? loadPolicy(options.policy, settings.DAILY_PAYOUT_MULTIPLE, '--policy') : undefined;
  const { classifier, policy } = await inUse(settings);
  const orders = await openOrders(options.orders, settings);
  const agent = options.budget
    ? await (await import('../budgeted-agent')).openBudgetedAgent(settings, options.budget)
    : undefined;
  const setup: ReplaySetup = {
    agent: agent?.answer,
    flows: FLOWS,
    read: (conversation, sources) => readConversation(conversation, { ...sources, classifier }),
    policy,
    proposed,
    orders,
    verified: !options.unverified,
  };

  const summary = emptySummary(proposed !== undefined);
  const tickets = readTickets(path, {
    ...options,
    timeZone: policy.timeZone,
    onProgress: fileProgress('Replaying', path),
  });
  let modelCost: number | undefined;
  let before = '{"tickets":[\n';
  try {
    for await (const row of replay(tickets, setup)) {
      summarise(summary, row);
      if (options.json) await print(before + JSON.stringify(entryOf(row)));
      before = ',\n';
    }
  } finally {
    await orders?.close();
    modelCost = await agent?.close();
  }
  if (summary.replayed + summary.unreadable.count === 0) throw new Error(`${path} holds no tickets.`);

  const report: Report = {
    file: basename(path),
    orders: orders && (options.orders ? basename(options.orders) : 'the store'),
    policy: settings.POLICY_FILE ? basename(settings.POLICY_FILE) : policy.version,
    proposedPolicy: options.policy && basename(options.policy),
    verified: setup.verified,
    modelCost,
    summary,
  };
  if (options.json)
    await print(
      `\n],\n"summary":${JSON.stringify(summary)},\n"modelCostUsd":${modelCost ?? 0},\n"notes":${JSON.stringify(notesOn(report))}}\n`,
    );
  else console.log(`${reportText(report)}\n`);
  if (page) {
    writeFileSync(page, reportPage(report));
    console[options.json ? 'error' : 'log'](`The report is in ${resolve(page)}`);
  }
  if (summary.replayed === 0) process.exitCode = 1;
}
