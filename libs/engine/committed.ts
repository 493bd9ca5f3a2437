import { isBackground, type BackgroundTopic } from '../domain/messages';
import type { Receipt } from './sql/commit';
import type { Job } from './sql/jobs';
import type { LoadedFile } from './sql/load';
import type { Changes, Message } from './ticket-file';

/**
 * The file that a load would give now. What it knows of the customer's other tickets is as old as the turn, which is
 * safe: a commit that relies on an outdated ledger or day's total breaks a constraint, and is rerun from a load.
 */
export function asCommitted(file: LoadedFile, { outgoing }: Changes, { sentIds, controls }: Receipt): LoadedFile {
  const next = { ...file, ...controls, keptUnder: undefined, version: file.version + 1, messages: [...file.messages] };
  for (const [index, { topic, body, attempts, delayMs }] of outgoing.entries()) {
    if (isBackground(topic)) next.hasJobs = true;
    else if (delayMs !== null) next.messages.push({ id: sentIds[index]!, topic, body: body as Message, attempts });
  }
  return next;
}

/** The jobs that a turn has just put on this topic. */
export function jobsOf(
  topic: BackgroundTopic,
  { ticket }: LoadedFile,
  { outgoing }: Changes,
  receipt: Receipt,
): Job<unknown>[] {
  const jobs: Job<unknown>[] = [];
  for (const [index, sent] of outgoing.entries()) {
    if (sent.topic === topic)
      jobs.push({ id: receipt.sentIds[index]!, ticket, body: sent.body, attempts: 0, createdAt: receipt.at });
  }
  return jobs;
}
