import { Worker } from 'node:worker_threads';
import { packagePath } from '../platform/package-path';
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

interface Waiter {
  resolve(logits: number[]): void;
  reject(error: Error): void;
}

/** The fine-tuned sentence encoder, on a thread of its own that lives only while there are texts to read. */
export class Encoder {
  private thread?: Worker;
  private idleTimer?: NodeJS.Timeout;
  /** The thread answers in the order in which it was asked. */
  private readonly waiting: Waiter[] = [];

  constructor(private readonly folder: string = packagePath('models')) {}

  /** A logit for each of `FLOW_ROUTES`. */
  logits(text: string): Promise<number[]> {
    clearTimeout(this.idleTimer);
    const thread = (this.thread ??= this.start());
    thread.ref();
    thread.postMessage(encoderText(text));
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private start(): Worker {
    const thread = new Worker(packagePath('models', 'encoder-thread.mjs'), {
      workerData: { folder: this.folder, maxTokens: MAX_TOKENS },
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    });
    thread.on('message', (logits: number[]) => {
      this.waiting.shift()?.resolve(logits);
      if (this.waiting.length === 0) this.rest(thread);
    });
    thread.on('error', (cause: Error) => {
      this.thread = undefined;
      const error = new Error(`The router's encoder in ${this.folder} failed: ${cause.message}`, { cause });
      for (const waiter of this.waiting.splice(0)) waiter.reject(error);
    });
    return thread;
  }

  /** An idle thread does not keep a command from ending, and in time gives its memory back. */
  private rest(thread: Worker): void {
    thread.unref();
    this.idleTimer = setTimeout(() => {
      this.thread = undefined;
      void thread.terminate();
    }, IDLE_MS).unref();
  }
}
