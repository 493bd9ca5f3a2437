import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { featuresOf } from './features';
import { HEADS, TABLE_LENGTH } from './linear';
import { WORD_CLASSES } from './vocabulary';

const perHead = z.array(z.number()).length(HEADS.length);
const headerSchema = z.object({ features: z.string(), slopes: perHead, intercepts: perHead, sureFrom: z.number() });

/** The linear stage. A head's calibrated logit is its sum over `table`, times its slope, plus its intercept. */
export interface LinearModel {
  table: Int8Array;
  slopes: number[];
  intercepts: number[];
  /** The score from which it needs no second opinion. */
  sureFrom: number;
}

function contentHash(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 12);
}

/** Changes with the features, since weights learnt for other features would route at random. */
function featureFingerprint(): string {
  return contentHash(JSON.stringify([WORD_CLASSES, [...featuresOf("My order 12 hasn't come. Où est-il? 还没到")]]));
}

/** A model file is a line of JSON and the table, gzipped. The version is the hash of what is inside. */
export function packModel({ table, ...numbers }: LinearModel): { bytes: Uint8Array; version: string } {
  const header = JSON.stringify({ features: featureFingerprint(), ...numbers });
  const content = Buffer.concat([Buffer.from(`${header}\n`), new Uint8Array(table.buffer)]);
  return { bytes: gzipSync(content), version: contentHash(content) };
}

export function unpackModel(bytes: Uint8Array): LinearModel & { version: string } {
  let content: Buffer;
  let header: z.infer<typeof headerSchema>;
  try {
    content = gunzipSync(bytes, { maxOutputLength: 2 * TABLE_LENGTH });
    header = headerSchema.parse(JSON.parse(content.toString('utf8', 0, content.indexOf('\n'))));
  } catch (cause) {
    throw new Error('This is not a router model, or it is damaged', { cause });
  }
  const table = new Int8Array(content.subarray(content.indexOf('\n') + 1));
  if (header.features !== featureFingerprint() || table.length !== TABLE_LENGTH) {
    throw new Error('This router model was trained by another version of ticket-triage; train it again');
  }
  const { slopes, intercepts, sureFrom } = header;
  return { table, slopes, intercepts, sureFrom, version: contentHash(content) };
}
