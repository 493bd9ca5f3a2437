import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline as pipe } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { jsonIn } from '../platform/json-in';

// A backup is gzipped JSON lines: a header, each table's heading and rows, and an ending.
// A row is an array of its values in PostgreSQL's text form, which every version reads alike.

export const KIND = 'ticket-triage backup';
export const VERSION = 1;

const NEWLINE = 10;
const CHUNK_BYTES = 256 * 1024;

export const header = z.object({
  kind: z.literal(KIND),
  version: z.int(),
  madeAt: z.string(),
  migrations: z.array(z.string()),
});
export const heading = z.object({ table: z.string(), columns: z.array(z.string()) });
export const ending = z.object({ rows: z.int() });

export type Header = z.output<typeof header>;
export type Heading = z.output<typeof heading>;
export type Ending = z.output<typeof ending>;

/** The file is written aside, so that `path` holds either a whole backup or what it held before. */
export async function writeAside(path: string, write: (file: NodeJS.WritableStream) => Promise<void>): Promise<void> {
  const draft = `${path}.${randomUUID()}.partial`;
  try {
    await write(createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true });
    const { syscall, code } = cause as NodeJS.ErrnoException;
    throw syscall ? new Error(`${path} was not written (${code}).`, { cause }) : cause;
  }
}

export const writeLines = (path: string, lines: AsyncIterable<string>): Promise<void> =>
  writeAside(path, (file) =>
    pipeline(lines, createGzip({ level: constants.Z_BEST_SPEED, chunkSize: CHUNK_BYTES }), file),
  );

/** It splits the bytes itself, since `readline` may also break a line at U+2028, which customers' text can hold. */
export async function* readLines(path: string): AsyncGenerator<string, void> {
  const chunks: AsyncIterable<Buffer> = pipe(
    createReadStream(path),
    createGunzip({ chunkSize: CHUNK_BYTES }),
    () => {},
  );
  let begun: Buffer[] = [];
  try {
    for await (let chunk of chunks) {
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
        yield Buffer.concat([...begun, chunk.subarray(0, end)]).toString();
        [begun, chunk] = [[], chunk.subarray(end + 1)];
      }
      begun.push(chunk);
    }
  } catch (cause) {
    const { syscall, code, message } = cause as NodeJS.ErrnoException;
    const fault = syscall ? `cannot be read (${code})` : `is not a whole backup (${message})`;
    throw new Error(`${path} ${fault}.`, { cause });
  }
}

/** Undefined if the line is something else. */
export const lineAs = <Shape>(shape: z.ZodType<Shape>, line: string): Shape | undefined =>
  shape.safeParse(jsonIn(line)).data;
