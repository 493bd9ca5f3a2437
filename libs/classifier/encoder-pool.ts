import { hash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { Encoder, encoderText } from './encoder';

/** Each thread holds a copy of the model. */
const MOST_THREADS = 2;
/** A short file does not repay another thread's start, and two that start together need more memory. */
const READ_ALONE = 200;
const MOST_REMEMBERED = 20_000;

/** The encoder for a whole file of messages: on more than one core, and once for a wording that comes again. */
export class EncoderPool implements Pick<Encoder, 'logits'> {
  private readonly threads: { encoder: Pick<Encoder, 'logits'>; waiting: number }[];
  private readonly known = new Map<string, number[]>();
  private read = 0;

  constructor(
    encoders: Pick<Encoder, 'logits'>[] = Array.from(
      { length: Math.min(availableParallelism(), MOST_THREADS) },
      () => new Encoder(),
    ),
  ) {
    this.threads = encoders.map((encoder) => ({ encoder, waiting: 0 }));
  }

  async logits(text: string): Promise<number[]> {
    const key = hash('sha256', encoderText(text), 'base64');
    const known = this.known.get(key);
    if (known) return known;
    const usable = this.read++ < READ_ALONE ? this.threads.slice(0, 1) : this.threads;
    // The first wins a tie, so one text at a time never starts a second thread.
    const thread = usable.reduce((idlest, other) => (other.waiting < idlest.waiting ? other : idlest));
    thread.waiting++;
    const logits = await thread.encoder.logits(text).finally(() => thread.waiting--);
    if (this.known.size >= MOST_REMEMBERED) this.known.clear();
    this.known.set(key, logits);
    return logits;
  }
}
