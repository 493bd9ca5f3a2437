import { join } from 'node:path';
import { Inject, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import type { Classifier } from '../../libs/classifier/classifier';
import { shippedModel } from '../../libs/classifier/load';
import { classifierFrom } from '../../libs/classifier/model';
import type { Reading } from '../../libs/domain/reading';
import { RouterModels } from '../../libs/learning/router-models';
import { Database } from '../../libs/platform/database';
import type { Logger } from '../../libs/platform/logger';
import type { Settings } from '../../libs/platform/settings';
import { Thread } from '../../libs/platform/thread';
import { LOGGER, SETTINGS } from '../../libs/platform/tokens';
import { readTask, type ReadTask } from './read-task';

const CHECK_MS = 2000;

/** Reads mail off the main thread, with a model that follows `triage train` and `triage models` with no restart. */
@Injectable()
export class Reader implements OnModuleInit, OnModuleDestroy {
  private readonly models: RouterModels;
  private version?: string;
  private timer?: NodeJS.Timeout;
  private classifier!: Classifier;
  private threads: Thread<ReadTask, Reading | null>[] = [];

  constructor(
    database: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    this.models = new RouterModels(database);
  }

  async onModuleInit(): Promise<void> {
    await this.follow();
    if (!this.classifier) this.use(shippedModel());
    this.timer = setInterval(() => void this.follow(), CHECK_MS).unref();
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
    for (const thread of this.threads) thread.retire();
  }

  read(task: ReadTask): Promise<Reading | null> {
    if (this.threads.length === 0) return readTask(task, this.classifier);
    return this.threads.reduce((idlest, other) => (other.backlog < idlest.backlog ? other : idlest)).ask(task);
  }

  private use(model: Uint8Array): void {
    // First, so that a model that cannot be loaded changes nothing.
    this.classifier = classifierFrom(model);
    for (const thread of this.threads) thread.retire();
    const options = { name: "The router's reader", file: join(__dirname, 'reader-thread.js'), workerData: model };
    this.threads = Array.from({ length: this.settings.READER_THREADS }, () => new Thread(options));
    for (const thread of this.threads) thread.start();
  }

  private async follow(): Promise<void> {
    try {
      const version = await this.models.activeVersion();
      if (version === this.version) return;
      const bytes = version && (await this.models.bytesOf(version));
      // Set first, so that a model that cannot be loaded is reported once.
      this.version = version;
      this.use(bytes || shippedModel());
      this.logger.info({ version: version ?? 'shipped' }, 'The router changed its model');
    } catch (err) {
      this.logger.error({ err }, 'The router keeps the model that it has');
    }
  }
}
