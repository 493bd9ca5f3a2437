import { parentPort, Worker } from 'node:worker_threads';
import { causeOf } from './backoff';

const LONGEST_SILENCE_MS = 60_000;
/** With larger batches, each side would stand idle while the other works. */
const LARGEST_BATCH = 16;

/** Questions and answers cross in batches, as JSON, which is copied faster than objects are. */
type Asked<Question> = [number: number, question: Question];
type Answered<Answer> = [number: number, answer: Answer | null, failure?: string];

interface Waiter<Answer> {
  resolve(answer: Answer): void;
  reject(error: Error): void;
}

export interface ThreadOptions {
  /** What to call it in an error. */
  name: string;
  file: string;
  workerData?: unknown;
  /** After this long with no question it ends, and gives its memory back. */
  idleMs?: number;
}

/** Gathers what is given within one turn of the event loop, or a full batch. */
function inBatches<Item>(post: (batch: string) => void): (item: Item) => void {
  const items: Item[] = [];
  const flush = (): void => void (items.length > 0 && post(JSON.stringify(items.splice(0))));
  return (item) => {
    if (items.push(item) === 1) setImmediate(flush);
    else if (items.length === LARGEST_BATCH) flush();
  };
}

/** A worker thread that answers questions. It starts when needed, also after a crash, and keeps no idle process alive. */
export class Thread<Question, Answer> {
  private worker?: Worker;
  private timer?: NodeJS.Timeout;
  private asked = 0;
  private retired = false;
  private readonly waiting = new Map<number, Waiter<Answer>>();
  private readonly send = inBatches<Asked<Question>>((batch) => this.start().postMessage(batch));

  constructor(private readonly options: ThreadOptions) {}

  get backlog(): number {
    return this.waiting.size;
  }

  ask(question: Question): Promise<Answer> {
    this.send([++this.asked, question]);
    const answer = new Promise<Answer>((resolve, reject) => this.waiting.set(this.asked, { resolve, reject }));
    if (this.waiting.size === 1) this.watch();
    return answer;
  }

  /** Ends the thread once it has answered. */
  retire(): void {
    this.retired = true;
    this.watch();
  }

  /** A question starts it too. */
  start(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = new Worker(this.options.file, { workerData: this.options.workerData, execArgv: [] }));
    worker.on('message', (batch: string) => this.hear(JSON.parse(batch) as Answered<Answer>[]));
    worker.on('error', ({ message }: Error) => this.worker === worker && this.end(message));
    worker.on('exit', () => this.worker === worker && this.end('it ended'));
    this.watch();
    return worker;
  }

  private hear(answers: Answered<Answer>[]): void {
    for (const [number, answer, why] of answers) {
      if (why === undefined) this.waiting.get(number)?.resolve(answer!);
      else this.waiting.get(number)?.reject(this.failure(why));
      this.waiting.delete(number);
    }
    this.watch();
  }

  /** Ends the thread if it falls silent with questions in hand, or is not needed. */
  private watch(): void {
    const isBusy = this.waiting.size > 0;
    clearTimeout(this.timer);
    this.worker?.[isBusy ? 'ref' : 'unref']();
    const wait = isBusy ? LONGEST_SILENCE_MS : this.options.idleMs;
    if (this.retired && !isBusy) this.end('it was retired');
    else if (wait) this.timer = setTimeout(() => this.end('it did not answer'), wait).unref();
  }

  private end(why: string): void {
    clearTimeout(this.timer);
    void this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.values()) reject(this.failure(why));
    this.waiting.clear();
  }

  private failure(why: string): Error {
    return new Error(`${this.options.name} failed: ${why}`);
  }
}

/** The other end, for the file that a `Thread` runs. */
export function answerWith<Question, Answer>(answerTo: (question: Question) => Promise<Answer>): void {
  const send = inBatches<Answered<Answer>>((batch) => parentPort!.postMessage(batch));
  parentPort!.on('message', (batch: string) => {
    for (const [number, question] of JSON.parse(batch) as Asked<Question>[]) {
      answerTo(question).then(
        (answer) => send([number, answer]),
        (error: unknown) => send([number, null, causeOf(error)]),
      );
    }
  });
}
