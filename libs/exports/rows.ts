import { parse, type CsvError } from 'csv-parse';
import { parse as parseText } from 'csv-parse/sync';
import { columnKey, zoneCells, type Cells, type Columns } from './columns';
import { holdsJson, isObject, jsonRecords, startsAsJson } from './json-records';
import { isFiller, openText, UNDECODABLE, type FileOptions, type TextFile } from './text-file';

const DELIMITERS = [',', ';', '\t', '|'];
const MOST_TITLE_ROWS = 20;
const DEEPEST_FIELD = 4;
const LENIENT = {
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  max_record_size: 8 * 1024 * 1024,
};
const NOT_UTF8 = 'is not UTF-8; name the encoding, as in --encoding windows-1252';

export interface Fault {
  line: number;
  /** Goes on from "line 7". */
  fault: string;
}

/** One record of an export, by column key, or why it cannot be read. */
export type Row = { line: number; cells: Cells } | Fault;

interface Layout {
  delimiter: string;
  /** How many records stand above the header. */
  titles: number;
  header: string[];
}

function rowOf(line: number, cells: Cells): Row {
  const damaged = [...cells.values()].some((cell) => typeof cell === 'string' && cell.includes(UNDECODABLE));
  return damaged ? { line, fault: NOT_UTF8 } : { line, cells };
}

function flatten(record: Record<string, unknown>, cells: Cells, prefix = '', depth = 1): Cells {
  for (const [name, cell] of Object.entries(record)) {
    const key = prefix + columnKey(name);
    if (depth === 1 || !cells.has(key)) cells.set(key, cell);
    if (isObject(cell) && depth < DEEPEST_FIELD) flatten(cell, cells, key, depth + 1);
  }
  return cells;
}

/** The header is the row near the top that names the most fields, under whichever separator. */
function layoutOf({ head }: TextFile, columns: Columns): Layout | undefined {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    parseText(head, { ...LENIENT, delimiter, to: MOST_TITLE_ROWS + 1, skip_records_with_error: true }).map(
      (header, titles) => ({ delimiter, titles, header, fields: columns.fieldsIn(header) }),
    ),
  );
  return candidates
    .filter(({ fields }) => fields > 0)
    .sort((a, b) => b.fields - a.fields || b.header.length - a.header.length)[0];
}

/** Feeds the parser by hand, since a stream that fails drops the good records that it still holds. */
async function* csvRecords({ chunks }: TextFile, delimiter: string): AsyncGenerator<(string[] | CsvError)[]> {
  const records: (string[] | CsvError)[] = [];
  const parser = parse({ ...LENIENT, delimiter, on_record: (record: string[]) => void records.push(record) });
  parser.on('error', () => undefined);
  const fed = (chunk?: string): Promise<unknown> =>
    new Promise((done) => (chunk === undefined ? parser.end(done) : parser.write(chunk, done)));
  let error: unknown;
  for await (const chunk of chunks) {
    if ((error = await fed(chunk))) break;
    yield records.splice(0);
  }
  error ??= await fed();
  yield error ? [...records, error as CsvError] : records;
}

async function* csvRows(file: TextFile, { delimiter, titles, header }: Layout, columns: Columns): AsyncGenerator<Row> {
  const keys = header.map(columnKey);
  const zones = zoneCells(header);
  const opensWithMessage = columns.fieldsIn(header.slice(0, 1)) > 0;
  let [index, next] = [0, 1];
  for await (const records of csvRecords(file, delimiter)) {
    for (const record of records) {
      const line = next;
      if (!Array.isArray(record)) {
        yield { line, fault: 'opens a quote that is not closed within 8 MB, so the rest of the file cannot be read' };
        return;
      }
      // The parser's own count takes a Windows line end inside a cell for two.
      next += record.reduce((lines, cell) => lines + (cell.match(/\r\n?|\n/g)?.length ?? 0), 1);
      // Exports that were joined repeat their header.
      if (index++ <= titles || record.every((cell, column) => isFiller(cell) || cell === header[column])) continue;
      if (record.slice(header.length).some((cell) => cell.trim())) {
        yield { line, fault: `has more cells than the header; put quotes around text that holds "${delimiter}"` };
      } else if (record.length === 1 && !opensWithMessage) {
        yield { line, fault: `has one cell where the header has ${header.length}` };
      } else {
        const cells: Cells = new Map(zones);
        keys.forEach((key, column) => cells.get(key) || cells.set(key, record[column] ?? ''));
        yield rowOf(line, cells);
      }
    }
  }
}

/** Streams the rows of CSV or JSON lines. */
export async function* readRows(path: string, columns: Columns, options: FileOptions): AsyncGenerator<Row> {
  const file = await openText(path, options);
  if (file.head.trim() === '') return;
  const layout = startsAsJson(file) ? undefined : layoutOf(file, columns);
  if (!layout && holdsJson(file)) {
    for await (const record of jsonRecords(path, file))
      yield 'fault' in record
        ? record
        : rowOf(record.line, flatten(record.value, new Map(zoneCells(Object.keys(record.value)))));
    return;
  }
  if (file.head.startsWith('PK\x03\x04'))
    throw new Error(`${path} is a workbook or a ZIP archive. Unpack it, or save it as CSV.`);
  if (!layout)
    throw new Error(`${path} is neither JSON lines nor CSV with a column for the message. ${columns.advice('text')}`);
  const absent = columns.named.find((name) => !layout.header.map(columnKey).includes(columnKey(name)));
  if (absent) throw new Error(`${path} has no column "${absent}". It has: ${layout.header.join(', ')}.`);
  yield* csvRows(file, layout, columns);
}
