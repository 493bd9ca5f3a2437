import { existsSync } from 'node:fs';
import { restore } from '../../libs/data-care/restore';
import { withUnmigrated } from '../../libs/data-care/unmigrated';
import { pauseWrites } from '../../libs/engine/sql/pause';
import { Database } from '../../libs/platform/database';
import { createLogger } from '../../libs/platform/logger';
import { readSettings, type Settings } from '../../libs/platform/settings';
import { printable } from './terminal';

async function pause(settings: Settings): Promise<void> {
  const database = await Database.open(settings, createLogger('silent'));
  await pauseWrites(database, 'a restore').finally(() => database.close());
}

export async function restoreFile(path: string, options: { pauseWrites?: boolean } = {}): Promise<void> {
  // Opening an embedded database makes one.
  if (!existsSync(path)) throw new Error(`${path} cannot be read (ENOENT).`);
  const settings = readSettings(process.env);
  const { tickets, madeAt, leftOut } = await withUnmigrated(settings, (orm) => restore(orm, path));
  if (options.pauseWrites) await pause(settings);
  const report = [
    `Tickets restored: ${tickets}, as they stood at ${madeAt}.`,
    ...(leftOut.length > 0 ? [`Left out tables that are not ticket-triage's: ${leftOut.join(', ')}.`] : []),
    ...(options.pauseWrites ? ['Writes to the store are paused until you resume them in the console.'] : []),
    'Stop the old installation before you start this one.',
    'Repeat every erasure, and revoke again every key and sign-in, since that time.',
  ];
  console.log(printable(report.join('\n')));
}
