import { parentPort, Worker } from 'node:worker_threads';
import { causeOf } from './backoff';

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

/** Gathers what is given within one turn of the event loop. */
function inBatches<Item>(post: (batch: string) => void): (item: Item) => void {
  const items: Item[] = [];
  return (item) => {
    if (items.push(item) === 1) setImmediate(() => post(JSON.stringify(items.splice(0))));
  };
}

/** A worker thread that answers questions. It starts when needed, also after a crash, and keeps no idle process alive. */
export class Thread<Question, Answer> {
  private worker?: Worker;
  private idleTimer?: NodeJS.Timeout;
  private asked = 0;
  private retired = false;
  private readonly waiting = new Map<number, Waiter<Answer>>();
  private readonly send = inBatches<Asked<Question>>((batch) => this.start().postMessage(batch));

  constructor(private readonly options: ThreadOptions) {}

  get backlog(): number {
    return this.waiting.size;
  }

  ask(question: Question): Promise<Answer> {
    clearTimeout(this.idleTimer);
    if (this.waiting.size === 0) this.worker?.ref();
    this.send([++this.asked, question]);
    return new Promise((resolve, reject) => this.waiting.set(this.asked, { resolve, reject }));
  }

  /** Ends the thread once it has answered. */
  retire(): void {
    this.retired = true;
    this.rest();
  }

  /** A question starts it too. */
  start(): Worker {
    if (this.worker) return this.worker;
    const { name, file, workerData } = this.options;
    const failure = (why: string): Error => new Error(`${name} failed: ${why}`);
    this.worker = new Worker(file, { workerData, execArgv: [] });
    this.worker.on('message', (batch: string) => {
      for (const [number, answer, why] of JSON.parse(batch) as Answered<Answer>[]) {
        if (why === undefined) this.waiting.get(number)?.resolve(answer!);
        else this.waiting.get(number)?.reject(failure(why));
        this.waiting.delete(number);
      }
      this.rest();
    });
    this.worker.on('error', (error: Error) => {
      this.worker = undefined;
      for (const { reject } of this.waiting.values()) reject(failure(error.message));
      this.waiting.clear();
    });
    this.rest();
    return this.worker;
  }

  private rest(): void {
    if (this.waiting.size > 0) return;
    const end = (): void => {
      void this.worker?.terminate();
      this.worker = undefined;
    };
    this.worker?.unref();
    if (this.retired) end();
    else if (this.options.idleMs) this.idleTimer = setTimeout(end, this.options.idleMs).unref();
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
