import { Inject, Injectable, type BeforeApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Counter } from 'prom-client';
import type { HelpDesk } from '../../../libs/connectors/help-desk';
import { OPEN_HELP_DESKS } from '../../../libs/connectors/help-desks';
import { Database } from '../../../libs/platform/database';
import { Problem } from '../../../libs/platform/http/problem';
import { jsonIn } from '../../../libs/platform/json-in';
import type { Logger } from '../../../libs/platform/logger';
import { Metrics } from '../../../libs/platform/metrics';
import type { Settings } from '../../../libs/platform/settings';
import { LOGGER, SETTINGS } from '../../../libs/platform/tokens';
import { DeskReader, type DeskCounter } from './desk-reader';
import { ThreadIntake } from './thread-intake';
import { ThreadQueue } from './thread-queue';

/** Serves `/webhooks/{desk}` and runs a reader for each connected help desk. */
@Injectable()
export class HelpDeskListener implements OnModuleInit, BeforeApplicationShutdown {
  private readonly readers: DeskReader[];
  private readonly counter: DeskCounter;

  constructor(
    private readonly host: HttpAdapterHost,
    intake: ThreadIntake,
    database: Database,
    metrics: Metrics,
    @Inject(OPEN_HELP_DESKS) desks: HelpDesk[],
    @Inject(SETTINGS) settings: Settings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.counter = new Counter({
      name: 'triage_help_desk_intake_total',
      help: "A help desk's webhooks, polls and thread reads, by outcome.",
      labelNames: ['desk', 'kind', 'outcome'],
      registers: [metrics.registry],
    });
    const parts = { intake, settings, logger, counter: this.counter };
    this.readers = desks.map((desk) => new DeskReader(desk, { ...parts, queue: new ThreadQueue(database, desk.name) }));
  }

  async onModuleInit(): Promise<void> {
    for (const reader of this.readers) await reader.start();
    // A scope of their own, since a signature covers the bytes as they were sent and Nest's routes get them parsed.
    this.host.httpAdapter.getInstance<FastifyInstance>().register(async (scope) => {
      scope.removeAllContentTypeParsers();
      scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
      for (const reader of this.readers) {
        const path = `/webhooks/${reader.desk.name}`;
        scope.post(path, (request) => this.receive(reader, request));
        // Intercom tries the address this way before it accepts it.
        scope.head(path, async () => '');
      }
    });
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.readers.map((reader) => reader.stop().then(() => reader.desk.close())));
  }

  /** A replayed webhook only causes a read, so its age does not matter. */
  private async receive(reader: DeskReader, { body, headers }: FastifyRequest): Promise<object> {
    const { desk } = reader;
    const signed = body instanceof Buffer && desk.isSigned(body, headers);
    this.counter.inc({ desk: desk.name, kind: 'webhook', outcome: signed ? 'done' : 'failed' });
    if (!signed) throw new Problem(401, 'The signature is missing or was made with another secret.');
    const threadId = desk.threadIn(jsonIn(body.toString()));
    if (threadId) await reader.nudge(threadId);
    return {};
  }
}
