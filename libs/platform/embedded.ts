import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import { tryLock } from 'fs-native-extensions';
import type { PoolConfig } from 'pg';

export interface Embedded {
  pool: PoolConfig;
  close(): Promise<void>;
}

interface NodeFileSystem {
  NODEFS: { stream_ops: { fsync(stream: { nfd?: number }): number } };
}

/**
 * PGlite has no lock, and two processes on one folder lose rows. The system frees this one when its holder dies.
 * fs-native-extensions stays at 1.5, because 1.6 crashes Node 20.
 */
function lock(folder: string): number {
  const file = openSync(join(folder, 'lock'), 'a');
  if (tryLock(file)) return file;
  closeSync(file);
  throw new Error(`DATA_DIR ${folder} is in use by another process. Stop that one, or set another DATA_DIR.`);
}

const CREATE = 'require(process.argv[1]).PGlite.create(process.argv[2]).then((database) => database.close())';

/**
 * Made aside and moved into place, so that a kill during the first start leaves no half-made database. Making it takes
 * 750 MB and never gives all of that back, so another process does it.
 */
async function initialise(folder: string, dataDir: string): Promise<void> {
  const drafts = join(folder, 'drafts');
  rmSync(drafts, { recursive: true, force: true, maxRetries: 5 });
  // A name of its own, since the child of a start that was killed may still be at work.
  const draft = resolve(drafts, randomUUID());
  mkdirSync(draft, { recursive: true });
  const pglite = require.resolve('@electric-sql/pglite');
  await promisify(execFile)(process.execPath, ['--liftoff-only', '--eval', CREATE, pglite, draft]);
  renameSync(draft, dataDir);
  rmSync(drafts, { recursive: true, force: true, maxRetries: 5 });
}

export async function openEmbedded(folder: string): Promise<Embedded> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lockFile = lock(folder);
  const dataDir = join(folder, 'postgres');
  if (!existsSync(dataDir)) await initialise(folder, dataDir);

  const durable = ['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'];
  // The system caches the same files, and the default of 128 MB would fill as the database grows.
  const lean = ['-c', 'shared_buffers=32MB'];
  const startParams = [...PGlite.defaultStartParams.filter((flag) => flag !== '-F'), ...durable, ...lean];
  const database = await PGlite.create({ dataDir, startParams });
  // Its file system layer ignores fsync. This reaches into internals, which is why the version is pinned.
  (database.Module as unknown as NodeFileSystem).NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };

  return {
    // More than one connection would share a session, and so each other's transactions.
    pool: { ...createPgConfig(database), max: 1, idleTimeoutMillis: 0, connectionTimeoutMillis: 30_000 },
    async close() {
      await database.close();
      closeSync(lockFile);
    },
  };
}
