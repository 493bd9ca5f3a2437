import { readFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { DATE_ORDERS } from '../../libs/exports/dates';
import { packagePath } from '../../libs/platform/package-path';
import type { Starter } from './start';

function count(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 999999.');
  return Number(text);
}

function dollars(text: string): number {
  if (!/^\d{1,6}(\.\d{1,2})?$/.test(text)) throw new InvalidArgumentError('It must be US dollars, such as 5 or 0.50.');
  return Number(text);
}

function webAddress(text: string): string {
  if (!/^https?:\/\/\S/i.test(text)) throw new InvalidArgumentError('It must start with http:// or https://.');
  return text;
}

const withGateway = (command: Command): Command =>
  command
    .option('--url <url>', 'the gateway (default: the one running on DATA_DIR, else HOST and PORT)', webAddress)
    .option('--key <key>', "a platform's key (default: INGEST_KEY; not needed with the embedded database)");

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const withExport = (command: Command): Command =>
  command
    .option('--column <field=name>', 'a column with no usual name, as in text=Frage; repeat it', repeated)
    .option('--encoding <name>', 'for a file that is not UTF-8, as in windows-1252');

const withLabels = (command: Command): Command =>
  withExport(command).option('--map <label=route>', 'what one of your labels means; repeat it', repeated);

/** Each command loads its own code, so that none pays for another's start-up. */
export function triage(starter: Starter): Command {
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string };
  const program = new Command('triage')
    .description('Resolves customer-ops tickets.')
    .version(version)
    .showHelpAfterError();

  program
    .command('start')
    .description('run the services named by SERVICES (default: all)')
    .action(async () => (await import('./start')).start(starter));

  program
    .command('migrate')
    .description('bring the database up to date, waiting for it if it is not there yet')
    .action(async () => (await import('./migrate')).migrate());

  program
    .command('doctor')
    .description('check the settings and everything that they name, changing nothing')
    .option('--store-api <email>', "also check STORE_URL against the Store API, by reading this customer's orders")
    .action(async (options) => (await import('./doctor')).doctor(options));

  withGateway(program.command('send'))
    .description('push a ticket, and show its route, each step and the reply')
    .argument('<text...>', 'what the customer writes')
    .option('--from <email>', "the customer's address", 'demo@example.com')
    .option('--unverified', 'the platform did not authenticate the sender')
    .option('--ticket <id>', 'answer on this ticket instead of opening one')
    .action(async (words: string[], options) => (await import('./send')).send(words.join(' '), options));

  withGateway(program.command('demo'))
    .description('fill a running sandbox with a varied day of tickets')
    .option('--count <number>', 'how many tickets', count, 120)
    .action(async (options) => (await import('./demo')).demo(options));

  withLabels(program.command('replay'))
    .description('show what would have been done and paid on past tickets; nothing is written or sent')
    .argument('<file>', "a help desk's export, as CSV or JSON lines")
    .option('--orders <file>', 'orders as JSON lines (default: the configured store; with neither, routing alone)')
    .option('--policy <file>', 'also show what this policy would change')
    .option('--html <file>', 'where to write the report (default: replay-report.html; none with --json)')
    .option('--json', 'print every row and the summary as JSON')
    .option('--budget <dollars>', 'let the agent spend this much on the model (default: no model is called)', dollars)
    .option('--unverified', 'take senders for unverified where the file does not say')
    .addOption(new Option('--dates <order>', 'how to read a date such as 03/04/2026').choices(DATE_ORDERS))
    .action(async (file: string, options) => (await import('./replay')).replayFile(file, options));

  withExport(program.command('classify'))
    .description("print the router's decision for each message")
    .argument('<file>', 'JSON lines of { "id", "text" }, or CSV with those columns')
    .action(async (file: string, options) => (await import('./classify')).classify(file, options));

  withLabels(program.command('train'))
    .description("train the router on labelled history and supervisors' corrections, and use it if it is no worse")
    .argument('[file]', 'labelled messages, as CSV or JSON lines')
    .option('--dry-run', 'report, but keep the model in use')
    .action(async (file: string | undefined, options) => (await import('./train')).train(file, options));

  withLabels(program.command('eval'))
    .description('measure the router on labelled messages, or the agent on its scenarios')
    .argument('[file]', 'labelled messages, as CSV or JSON lines')
    .option('--agent [scenario...]', "play the agent's scenarios on a sandbox of its own; this makes paid model calls")
    .action(async (file: string | undefined, { agent, ...options }) => {
      if (Boolean(file) === Boolean(agent)) throw new Error('Give either a file of labelled messages or --agent.');
      if (file) return (await import('./eval')).evalRouter(file, options);
      return (await import('./eval-agent')).evalAgent(starter, agent === true ? undefined : agent);
    });

  program
    .command('models')
    .description("list the router's models; * marks the one in use")
    .option('--rollback', 'first go back to the model that was in use before')
    .action(async (options) => (await import('./train')).listModels(options));

  program
    .command('backup')
    .description('write the whole database to one file; the services may be running')
    .argument('<file>', 'a new file')
    .action(async (file: string) => (await import('./backup')).backup(file));

  program
    .command('restore')
    .description('fill a database that holds no tickets, embedded or PostgreSQL, from a backup')
    .argument('<file>', 'made by "triage backup"')
    .option('--pause-writes', 'change no order until somebody resumes writes in the console')
    .action(async (file: string, options) => (await import('./restore')).restoreFile(file, options));

  program
    .command('erase')
    .description("remove a customer's address, text and memory for good, and keep the money record")
    .argument('<email>', "the customer's address")
    .action(async (email: string) => (await import('./erase')).erase(email));

  return program;
}
