import type { Repository } from 'typeorm';
import { unpackModel } from '../classifier/model-file';
import type { Database } from '../platform/database';
import { RouterModelRow } from './entities';

export interface ModelVersion {
  version: string;
  note: string;
  createdAt: string;
  active: boolean;
}

// Every router asks every few seconds, and building the query would cost more than running it.
const ACTIVE = {
  name: 'active_router_model',
  text: 'SELECT version FROM router_models WHERE activated_at IS NOT NULL ORDER BY activated_at DESC LIMIT 1',
};

/** The models that a shop trained. With none active, the router uses the one that ships. */
export class RouterModels {
  private readonly rows: Repository<RouterModelRow>;

  constructor(private readonly database: Database) {
    this.rows = database.orm.getRepository(RouterModelRow);
  }

  async activeVersion(): Promise<string | undefined> {
    return (await this.database.run<{ version: string }>(ACTIVE))[0]?.version;
  }

  async bytesOf(version: string): Promise<Buffer | undefined> {
    return (await this.rows.findOne({ where: { version }, select: { version: true, bytes: true } }))?.bytes;
  }

  /** Newest first. */
  async list(): Promise<ModelVersion[]> {
    const active = await this.activeVersion();
    return (await this.rows.find({ order: { createdAt: 'DESC' } })).map(({ version, note, createdAt }) => ({
      version,
      note,
      createdAt: createdAt.toISOString(),
      active: version === active,
    }));
  }

  async activate(bytes: Uint8Array, note: string): Promise<void> {
    const { version } = unpackModel(bytes);
    await this.rows.upsert({ version, bytes: Buffer.from(bytes), note, activatedAt: () => 'clock_timestamp()' }, [
      'version',
    ]);
  }

  /** Goes back to the model that was active before. False if the shipped one is in use. */
  async rollBack(): Promise<boolean> {
    const version = await this.activeVersion();
    if (version) await this.rows.update({ version }, { activatedAt: null });
    return version !== undefined;
  }
}
