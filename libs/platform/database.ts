import { setImmediate } from 'node:timers/promises';
import { Pool, type DatabaseError, type PoolConfig, type QueryResultRow } from 'pg';
import { DataSource, MigrationExecutor } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver';
import type { Embedded } from './embedded';
import type { Logger } from './logger';
import { explainDatabase, poolOf } from './postgres';
import { entities, migrations } from './schema';
import type { Settings } from './settings';
import { Unusable } from './unusable';

/** A prepared statement. TypeORM cannot prepare, and planning these each time costs more than running them. */
export interface Statement {
  name: string;
  text: string;
}

export const MIGRATION_LOCK = 7_241_001;
const UPKEEP_MS = 30_000;

// Every prepared statement looks rows up by key. Planned while a table is empty, it would go on scanning it when full.
const INDEXES_ONLY = 'SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off';

/** JSON for a parameter. PostgreSQL refuses NUL and lone surrogates, which mail does contain. */
export function json(value: unknown): string {
  const text = JSON.stringify(value);
  if (!text.includes('\\u')) return text;
  return text.replace(/\\(?:\\|u0000|ud[89a-f][0-9a-f]{2})/g, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

/** Bad data, a broken constraint, a deadlock or a size limit, as opposed to a database that is away. */
export const blamesRow = (error: unknown): error is DatabaseError =>
  /^(2[123]|40|54)\w{3}$/.test(String((error as Partial<DatabaseError> | undefined)?.code));

/** The lock is held by the migrating transaction, so processes that start together take turns. */
function migrate(orm: DataSource): Promise<string[]> {
  return orm.transaction(async ({ queryRunner }) => {
    // A process that vanishes with the lock must not keep all others from starting.
    await queryRunner!.query("SET LOCAL idle_in_transaction_session_timeout = '1min'");
    await queryRunner!.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    return (await new MigrationExecutor(orm, queryRunner).executePendingMigrations()).map(({ name }) => name);
  });
}

async function openOrm(extra: PoolConfig, poolErrorHandler: (error: Error) => void): Promise<[DataSource, string[]]> {
  const orm = new DataSource({
    type: 'postgres',
    entities: entities(),
    migrations: migrations(),
    extra,
    poolErrorHandler,
  });
  await orm.initialize();
  try {
    return [orm, await migrate(orm)];
  } catch (error) {
    await orm.destroy();
    throw error;
  }
}

function explainFolder(error: NodeJS.ErrnoException): never {
  const mend = 'Set DATA_DIR to a folder that this user can write to, or set DATABASE_URL.';
  throw error.syscall ? new Unusable(error.message, { setting: 'DATA_DIR', mend }) : error;
}

export class Database {
  private readonly upkeep?: NodeJS.Timeout;
  /** Where the write-ahead log stood after the last upkeep. */
  private tidyAt?: string;

  private constructor(
    readonly orm: DataSource,
    /** The migrations that opening it ran. */
    readonly applied: string[],
    private readonly pool: Pool,
    logger: Logger,
    private readonly embedded?: Embedded,
  ) {
    if (!embedded) return;
    const warn = (err: unknown): void => logger.warn({ err }, 'Upkeep of the embedded database failed');
    this.upkeep = setInterval(() => void this.tidy().catch(warn), UPKEEP_MS).unref();
  }

  /** Connects and migrates. `mark` is run on each of PostgreSQL's connections that stay open while idle. */
  static async open({ DATABASE_URL, DATA_DIR }: Settings, logger: Logger, mark = ''): Promise<Database> {
    const lost = (err: Error): void => logger.warn({ err }, 'A database connection was lost');
    if (DATABASE_URL) {
      const [orm, applied] = await openOrm(poolOf(DATABASE_URL), lost).catch((error: unknown) => {
        throw explainDatabase(error);
      });
      const pool = new Pool({ ...poolOf(DATABASE_URL, `${INDEXES_ONLY}; ${mark}`), idleTimeoutMillis: 0 });
      return new Database(orm, applied, pool.on('error', lost), logger);
    }
    const embedded = await (await import('./embedded')).openEmbedded(DATA_DIR).catch(explainFolder);
    const [orm, applied] = await openOrm(embedded.pool, lost);
    await orm.query(INDEXES_ONLY);
    return new Database(orm, applied, (orm.driver as PostgresDriver).master as Pool, logger, embedded);
  }

  async run<Row extends QueryResultRow>(statement: Statement, values: unknown[] = []): Promise<Row[]> {
    // PGlite answers without leaving the event loop's turn, so a run of queries would starve sockets and timers.
    if (this.embedded) await setImmediate();
    // Pool.query would drop the connection on any error, a lost race included, and with it its prepared statements.
    const client = await this.pool.connect();
    try {
      return (await client.query<Row>({ values, ...statement })).rows;
    } finally {
      client.release();
    }
  }

  /** PGlite has no autovacuum and no checkpointer. */
  async tidy(): Promise<void> {
    const position = async (): Promise<string> =>
      (await this.orm.query('SELECT pg_current_wal_insert_lsn() AS at'))[0].at;
    if ((await position()) === this.tidyAt) return;
    await this.orm.query('VACUUM');
    await this.orm.query('CHECKPOINT');
    this.tidyAt = await position();
  }

  async close(): Promise<void> {
    clearInterval(this.upkeep);
    if (!this.embedded) await this.pool.end();
    await this.orm.destroy();
    await this.embedded?.close();
  }
}
