import { createReadStream } from 'node:fs';

const HEAD_LENGTH = 64 * 1024;
const REPLACEMENT = '\ufffd';
/** Stands for bytes that the encoding does not have. Unlike U+FFFD, it is in nobody's mail. */
export const UNDECODABLE = '\uffff';

export interface FileOptions {
  /** For a file that is not UTF-8 and has no byte-order mark. */
  encoding?: string;
  /** Called with the number of bytes read so far. */
  onProgress?: (bytes: number) => void;
}

export interface TextFile {
  /** The first 64 kB or so, by which to tell its format. */
  head: string;
  /** All of it, from the start. */
  chunks: AsyncIterable<string>;
}

/** Nothing but space, or the fence that a file keeps when it is copied out of Markdown. */
export const isFiller = (text: string): boolean => /^(```\w*)?$/.test(text.trim());

export const markedEncoding = (bytes: Buffer): string | undefined =>
  ({ fffe: 'utf-16le', feff: 'utf-16be', efbb: 'utf-8' })[bytes.toString('hex', 0, 2)];

async function* decoded(path: string, { encoding = 'utf-8', onProgress }: FileOptions): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let before: Buffer = Buffer.alloc(0);
  let read = 0;
  try {
    for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(markedEncoding(bytes) ?? encoding);
      const text = decoder.decode(bytes, { stream: true });
      const damaged =
        decoder.encoding === 'utf-8' &&
        text.includes(REPLACEMENT) &&
        !Buffer.concat([before.subarray(-2), bytes]).includes(REPLACEMENT);
      before = bytes;
      onProgress?.((read += bytes.length));
      yield damaged ? text.replaceAll(REPLACEMENT, UNDECODABLE) : text;
    }
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${(error as Error).message}`, { cause: error });
  }
}

/** Reads the file once only, so it may be a pipe. */
export async function openText(path: string, options: FileOptions): Promise<TextFile> {
  const rest = decoded(path, options);
  let head = '';
  while (head.length < HEAD_LENGTH) {
    const next = await rest.next();
    if (next.done) break;
    head += next.value;
  }
  async function* chunks(): AsyncGenerator<string> {
    yield head;
    yield* rest;
  }
  return { head, chunks: chunks() };
}
