import type { Topic } from '../domain/messages';
import type { Loaded, LoadedFile } from './sql/load';

const FRESH_MS = 1000;
const MOST_FILES = 1024;

/**
 * Files that this process has just stored and expects to work on next, so that they need no load. One that is out of
 * date costs only a turn, since its commit loses.
 */
export class InTray {
  /** A slot is emptied when its file is taken: a busy Map keeps what it once held alive until a full collection. */
  private readonly slots = new Map<string, { readAt: number; file?: LoadedFile }>();

  put(file: LoadedFile): void {
    this.slots.set(file.ticket.id, { readAt: file.readAt, file });
    // Another replica may have been given their records.
    for (const [id, { readAt }] of this.slots) {
      if (this.slots.size <= MOST_FILES && Date.now() - readAt <= FRESH_MS) break;
      this.slots.delete(id);
    }
  }

  /** Only for events: a call may act on the store before a commit could show that the file is out of date. */
  take(ticketId: string, topics: { has(topic: Topic): boolean }): Loaded {
    const slot = this.slots.get(ticketId);
    const file = slot?.file;
    if (slot) slot.file = undefined;
    this.slots.delete(ticketId);
    if (!file || Date.now() - file.readAt > FRESH_MS) return undefined;
    const due = file.messages.filter(({ topic }) => topics.has(topic));
    if (due.length === 0 || !due.every(({ body }) => 'event' in body)) return undefined;
    file.keptUnder = { writesPaused: file.writesPaused, policyVersion: file.policyVersion };
    return file;
  }
}
