import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Classifier } from '../../libs/classifier/classifier';
import { EncoderPool } from '../../libs/classifier/encoder-pool';
import { loadClassifier } from '../../libs/classifier/load';
import { classifierFrom } from '../../libs/classifier/model';
import type { ModelVersion, RouterModels } from '../../libs/learning/router-models';
import type { Lessons } from '../../libs/learning/routing-labels';
import { readSettings, type Settings } from '../../libs/platform/settings';
import type { Policy } from '../../libs/policy/policy';
import { GatewayClient } from './gateway-client';
import { findServer } from './local-server';

/** For every classifier of a command, so that two models' judging of one text costs one reading. */
const encoder = new EncoderPool();

export const classifierOf = (bytes: Uint8Array): Classifier => classifierFrom(bytes, encoder);

/** This installation's router models, corrections and policy. */
export interface ModelShelf {
  models: Pick<RouterModels, 'list' | 'bytesOf' | 'activate' | 'rollBack'>;
  lessons(): Promise<Lessons>;
  policy(): Promise<Policy>;
  close(): Promise<void>;
}

async function throughServer(folder: string): Promise<ModelShelf | undefined> {
  const server = findServer(folder);
  const gateway = server && new GatewayClient(server);
  const path = '/v1/router/models';
  if (!gateway || !(await gateway.call(path).catch(() => undefined))) return undefined;
  return {
    models: {
      list: async () => (await gateway.call<{ items: ModelVersion[] }>(path)).items,
      bytesOf: async (version) =>
        Buffer.from((await gateway.call<{ bytes: string }>(`${path}/${version}`)).bytes, 'base64'),
      activate: (bytes, note) => gateway.call(path, { bytes: Buffer.from(bytes).toString('base64'), note }),
      rollBack: async () => (await gateway.call<{ rolledBack: boolean }>('/v1/router/rollback', {})).rolledBack,
    },
    lessons: () => gateway.call('/v1/router/lessons'),
    policy: async () => (await gateway.call<{ values: Policy }>('/v1/policy')).values,
    close: () => Promise.resolve(),
  };
}

async function inDatabase(settings: Settings): Promise<ModelShelf> {
  const [{ Database }, { createLogger }, { RouterModels }, { RoutingLabels }, { Policies }] = await Promise.all([
    import('../../libs/platform/database'),
    import('../../libs/platform/logger'),
    import('../../libs/learning/router-models'),
    import('../../libs/learning/routing-labels'),
    import('../../libs/policy/policies'),
  ]);
  // Optimising the embedded database's code takes about 100 MB, and a few queries gain nothing by it.
  setFlagsFromString('--wasm-tiering-budget=2000000000');
  const database = await Database.open(settings, createLogger('silent'));
  return {
    models: new RouterModels(database),
    lessons: () => new RoutingLabels(database).lessons(),
    policy: () => new Policies(database, settings).inForce(),
    close: () => database.close(),
  };
}

/** Holds the shelf only for this work, so that a long command does not keep `triage start` from an embedded database. */
export async function withShelf<Result>(work: (shelf: ModelShelf) => Promise<Result>): Promise<Result> {
  const settings = readSettings(process.env);
  const shelf =
    (settings.DATABASE_URL ? undefined : await throughServer(settings.DATA_DIR)) ?? (await inDatabase(settings));
  try {
    return await work(shelf);
  } finally {
    await shelf.close();
  }
}

/** Like a router that starts, it makes do with the shipped model if the active one cannot be loaded. */
export async function classifierOn({ models }: ModelShelf): Promise<Classifier> {
  const active = (await models.list()).find((model) => model.active);
  const bytes = active && (await models.bytesOf(active.version));
  try {
    if (bytes) return classifierOf(bytes);
  } catch (error) {
    console.error(`The shipped model stands in for ${active!.version}. ${(error as Error).message}.`);
  }
  return loadClassifier(encoder);
}

/** Where nothing has run yet, no database is made just to find it empty. */
export function hasShelf(): boolean {
  const { DATABASE_URL, DATA_DIR } = readSettings(process.env);
  return DATABASE_URL !== undefined || existsSync(join(DATA_DIR, 'postgres'));
}

/** The classifier that the router uses. */
export async function classifierInUse(): Promise<Classifier> {
  return hasShelf() ? withShelf(classifierOn) : loadClassifier(encoder);
}
