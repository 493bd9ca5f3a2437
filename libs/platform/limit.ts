import fastq from 'fastq';

export interface Limit {
  <Result>(job: () => Promise<Result>): Promise<Result>;
  /** Forgets the jobs that have not begun. */
  clear(): void;
}

/** Runs so many jobs at once, and the others in the order given. */
export function limitTo(most: number): Limit {
  const queue = fastq.promise(async (job: () => Promise<unknown>) => job(), most);
  return Object.assign(<Result>(job: () => Promise<Result>) => queue.push(job) as Promise<Result>, {
    clear: queue.kill,
  });
}
