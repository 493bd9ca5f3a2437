import type { CustomTransportStrategy, Server } from '@nestjs/microservices';
import { isObservable, lastValueFrom } from 'rxjs';
import type { Topic } from '../domain/messages';

/**
 * Says that the outbox holds a message for this ticket on this topic. The message itself stays in the
 * database, so a topic carries no customer data, and a repeated, late or forged record can do no harm.
 */
export interface Envelope {
  topic: Topic;
  ticketId: string;
}

export interface Transport {
  /** The Nest servers that feed these topics' `@EventPattern` handlers with batches of ticket ids. */
  servers(topics: Topic[]): CustomTransportStrategy[];
  send(envelope: Envelope): void;
  close(): Promise<void>;
}

/** Gives a batch to its topic's handler. */
export async function handOver(server: Pick<Server, 'getHandlers'>, topic: Topic, ticketIds: string[]): Promise<void> {
  // `getHandlerByPattern` would try the name as JSON, and throw and catch for each batch.
  const result: unknown = await server.getHandlers().get(topic)!(ticketIds);
  // Nest hands a failure back as an Observable, which has to be subscribed to be seen.
  if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
}
