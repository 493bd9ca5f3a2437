import { json } from './database';

const JSON_TYPE = 114;
const MOST_BYTES_PER_CHAR = 3;

/**
 * A `json[]` parameter, for documents that records refer to by place. PostgreSQL parses each once, where it parses a
 * field of a record three times.
 */
export class JsonArray {
  private readonly texts: string[] = [];

  /** Returns the document's place, counted from 1 as SQL does. */
  add(document: unknown): number {
    return this.texts.push(json(document));
  }

  /** In the binary form of PostgreSQL's `array_recv`, which needs no quoting. */
  toBuffer(): Buffer {
    const [dimensions, hasNulls, firstPlace] = [1, 0, 1];
    const header = [dimensions, hasNulls, JSON_TYPE, this.texts.length, firstPlace];
    const most = this.texts.reduce((sum, text) => sum + 4 + MOST_BYTES_PER_CHAR * text.length, 4 * header.length);
    const bytes = Buffer.allocUnsafe(most);
    let at = header.reduce((offset, field) => bytes.writeInt32BE(field, offset), 0);
    for (const text of this.texts) {
      const length = bytes.write(text, at + 4);
      at = bytes.writeInt32BE(length, at) + length;
    }
    return bytes.subarray(0, at);
  }
}
