import { packagePath } from '../platform/package-path';
import { Thread } from '../platform/thread';
import { readablePart } from './words';

/** The cost of a message grows with its tokens, and a request is seldom first made later than this. */
export const MAX_TOKENS = 96;
const MAX_CHARS = 8 * MAX_TOKENS;
const IDLE_MS = 60_000;

/** A text as the encoder learns and reads it: no handles, links, emoji or hashes, and every number the same. */
export function encoderText(text: string): string {
  return readablePart(text)
    .replace(/&amp;/g, '&')
    .replace(/[’‘`]/g, "'")
    .replace(/\d[\d-]*/g, '0')
    .replace(/([.,!?])\1+/g, '$1')
    .replace(/[^\p{Script=Latin}0.,!?'":&$£€]+/gu, ' ')
    .trim()
    .slice(0, MAX_CHARS);
}

/** The fine-tuned sentence encoder, on a thread of its own that lives only while there are texts to read. */
export class Encoder {
  private readonly thread: Thread<string, number[]>;

  constructor(folder: string = packagePath('models')) {
    this.thread = new Thread({
      name: `The router's encoder in ${folder}`,
      file: packagePath('models', 'encoder-thread.mjs'),
      workerData: { folder, maxTokens: MAX_TOKENS },
      idleMs: IDLE_MS,
    });
  }

  /** A logit for each of `FLOW_ROUTES`. */
  logits(text: string): Promise<number[]> {
    return this.thread.ask(encoderText(text));
  }
}
