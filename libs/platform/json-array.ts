import { json } from './database';

const JSON_TYPE = 114;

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
    const size = this.texts.reduce((sum, text) => sum + 4 + Buffer.byteLength(text), 4 * header.length);
    const bytes = Buffer.allocUnsafe(size);
    let at = header.reduce((offset, field) => bytes.writeInt32BE(field, offset), 0);
    for (const text of this.texts) {
      const length = bytes.write(text, at + 4);
      at = bytes.writeInt32BE(length, at) + length;
    }
    return bytes;
  }
}
