import { escapeIdentifier } from 'pg';
import { MigrationExecutor, type DataSource, type QueryRunner } from 'typeorm';
import { MIGRATION_LOCK } from '../platform/database';
import { ending, header, heading, lineAs, readLines, VERSION, type Ending, type Header } from './backup-file';
import { tablesOf, type Table } from './tables';

const BATCH_CHARACTERS = 1024 * 1024;

// An outbox id names a webhook. The old installation went on giving ids after the backup, and a receiver would drop a
// new event under one of those as a repeat. No installation gives one a microsecond, so the clock is past them all.
const SKIP_IDS = `SELECT setval('outbox_id_seq', (extract(epoch FROM now()) * 1e6)::bigint)`;

export interface Restored {
  tickets: number;
  madeAt: string;
  /** Tables that shared the database, and that no migration makes. */
  leftOut: string[];
}

function readHeader(line: string, orm: DataSource, path: string): Header {
  const found = lineAs(header, line);
  if (!found) throw new Error(`${path} was not made by "triage backup".`);
  const known = orm.migrations.map((migration) => migration.name ?? migration.constructor.name);
  if (found.version > VERSION || found.migrations.some((name) => !known.includes(name)))
    throw new Error(`${path} was made by a newer release. Restore it with that release or a later one.`);
  return found;
}

const countTickets = async (runner: QueryRunner): Promise<number> =>
  (await runner.query('SELECT count(*)::integer FROM tickets'))[0].count;

/** Leaves the schema as these migrations make it, with no rows. Gives its tables. */
async function rebuild(runner: QueryRunner, executor: MigrationExecutor, names: string[]): Promise<Map<string, Table>> {
  if (await runner.hasTable('tickets')) {
    await runner.query('LOCK tickets');
    if ((await countTickets(runner)) > 0)
      throw new Error('This database holds tickets. Restore into an empty one, named by DATABASE_URL or DATA_DIR.');
  }
  for (let left = (await executor.getExecutedMigrations()).length; left > 0; left--) await executor.undoLastMigration();
  const foreign = await tablesOf(runner);
  for (const migration of await executor.getPendingMigrations())
    if (names.includes(migration.name)) await executor.executeMigration(migration);

  const tables = new Map([...(await tablesOf(runner))].filter(([name]) => !foreign.has(name)));
  for (const table of [...tables.keys()].map(escapeIdentifier).toReversed()) {
    // Only what a migration seeded: the log refuses even a DELETE that finds nothing.
    if ((await runner.query(`SELECT FROM ${table} LIMIT 1`)).length > 0) await runner.query(`DELETE FROM ${table}`);
  }
  return tables;
}

function insertInto({ name, columns }: Table, given: string[]): string {
  const values = given.map((column, place) => {
    const type = columns.find((candidate) => candidate.name === column)?.type;
    if (!type) throw new Error(`The backup has a column ${name}.${column}, which no migration makes.`);
    return `(line->>${place})::${type}`;
  });
  return `
    INSERT INTO ${escapeIdentifier(name)} (${given.map(escapeIdentifier).join()}) OVERRIDING SYSTEM VALUE
    SELECT ${values.join()} FROM jsonb_array_elements($1) line`;
}

/** Inserts the rows. The file is whole if it has its ending, and as many rows as that says. */
async function load(
  runner: QueryRunner,
  tables: Map<string, Table>,
  lines: AsyncIterable<string>,
): Promise<{ whole: boolean; leftOut: string[] }> {
  const leftOut: string[] = [];
  let insert: string | undefined;
  let end: Ending | undefined;
  let batch: string[] = [];
  let [rows, characters] = [0, 0];
  for await (const line of lines) {
    const isRow = line.startsWith('[');
    if (!isRow || characters > BATCH_CHARACTERS) {
      if (insert && batch.length > 0) await runner.query(insert, [`[${batch.join()}]`]);
      [batch, characters] = [[], 0];
    }
    if (isRow) {
      batch.push(line);
      characters += line.length;
      rows++;
      continue;
    }
    const next = lineAs(heading, line);
    const table = next && tables.get(next.table);
    insert = table && insertInto(table, next.columns);
    if (next && !table) leftOut.push(next.table);
    end = lineAs(ending, line);
  }
  return { whole: end?.rows === rows, leftOut };
}

/** Restores all of a backup or nothing: at the migration that it was made at, and then through the later ones. */
export async function restore(orm: DataSource, path: string): Promise<Restored> {
  const lines = readLines(path);
  try {
    const { madeAt, migrations } = readHeader((await lines.next()).value ?? '', orm, path);
    return await orm.transaction(async ({ queryRunner }) => {
      const runner = queryRunner!;
      await runner.query(`SET LOCAL statement_timeout = 0; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      const executor = new MigrationExecutor(orm, runner);
      const tables = await rebuild(runner, executor, migrations);
      const { whole, leftOut } = await load(runner, tables, lines);
      if (!whole) throw new Error(`${path} is not a whole backup (rows are missing).`);
      await executor.executePendingMigrations();
      await runner.query(SKIP_IDS);
      await runner.query(`ANALYZE ${[...(await tablesOf(runner)).keys()].map(escapeIdentifier).join()}`);
      return { tickets: await countTickets(runner), madeAt, leftOut };
    });
  } finally {
    await lines.return();
  }
}
