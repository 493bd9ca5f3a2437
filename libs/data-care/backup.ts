import { escapeIdentifier } from 'pg';
import type { DataSource, QueryRunner } from 'typeorm';
import { KIND, VERSION, writeLines, type Ending, type Header, type Heading } from './backup-file';
import { MIGRATIONS_TABLE, tablesOf, type Table } from './tables';

const ROWS_AT_ONCE = 250;
/** Fewer than creating a server uses up, so that every server has these transactions behind it. */
const PAST_TRANSACTIONS = 500;

const PORTABLE_TEXT = `
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL TimeZone = UTC;
  SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex; SET LOCAL statement_timeout = 0`;

const line = (record: Header | Heading | Ending): string => `${JSON.stringify(record)}\n`;

/**
 * A transaction id means nothing on another server. All that counts is whether the console's summaries have taken
 * the row in. If so it gets 0, their cursor gets 1, and the others are spread above it, to be taken in batches.
 */
function asText({ name, type }: Table['columns'][number]): string {
  const column = `${escapeIdentifier(name)}::text`;
  if (type !== 'xid8') return column;
  const ahead = `(${column}::numeric - (SELECT next::text::numeric FROM summary_cursor))`;
  return `CASE WHEN ${ahead} < 0 THEN 0 ELSE 1 + ${ahead} % ${PAST_TRANSACTIONS} END::text`;
}

async function* rowsOf(runner: QueryRunner, { name, columns }: Table): AsyncGenerator<string[]> {
  // A whole e-mail or a router's model can take megabytes.
  const count = columns.some(({ type }) => type === 'bytea') ? 1 : ROWS_AT_ONCE;
  await runner.query(`
    DECLARE backup NO SCROLL CURSOR FOR
    SELECT to_json(ARRAY[${columns.map(asText).join()}])::text AS line FROM ${escapeIdentifier(name)}`);
  for (;;) {
    const rows: { line: string }[] = await runner.query(`FETCH ${count} FROM backup`);
    if (rows.length === 0) break;
    yield rows.map((row) => `${row.line}\n`);
  }
  await runner.query('CLOSE backup');
}

async function* linesOf(runner: QueryRunner, tables: Iterable<Table>): AsyncGenerator<string> {
  const applied: { name: string }[] = await runner.query(`SELECT name FROM ${MIGRATIONS_TABLE} ORDER BY id`);
  const migrations = applied.map(({ name }) => name);
  yield line({ kind: KIND, version: VERSION, madeAt: new Date().toISOString(), migrations });
  let rows = 0;
  for (const table of tables) {
    yield line({ table: table.name, columns: table.columns.map(({ name }) => name) });
    for await (const lines of rowsOf(runner, table)) {
      rows += lines.length;
      yield lines.join('');
    }
  }
  yield line({ rows });
}

/** Writes every table as it stood at one moment. Gives the number of tickets. */
export function backUp(orm: DataSource, path: string): Promise<number> {
  return orm.transaction('REPEATABLE READ', async ({ queryRunner }) => {
    const runner = queryRunner!;
    await runner.query(PORTABLE_TEXT);
    const tables = await tablesOf(runner);
    if (!tables.has('tickets')) throw new Error('There is nothing to back up: nothing has run on this database.');
    const [{ tickets }] = await runner.query('SELECT count(*)::integer AS tickets FROM tickets');
    await writeLines(path, linesOf(runner, tables.values()));
    return tickets;
  });
}
