import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { MigrationExecutor, type DataSource } from 'typeorm';
import { backUp } from '../../libs/data-care/backup';
import { restore } from '../../libs/data-care/restore';
import { withUnmigrated } from '../../libs/data-care/unmigrated';
import { readSettings } from '../../libs/platform/settings';
import { jsonLines, scratchFolder, shell } from '../cli/shell';
import { newDeployment } from '../support/deployment';
import { contents, withSql } from './contents';
import { testMove } from './moving';

const files = scratchFolder();
const HEADER = { kind: 'ticket-triage backup', version: 1, madeAt: '2026-03-20T12:00:00Z', migrations: [] };

describe('a restored backup', () => {
  testMove({}, {});
});

async function onEmptyDatabase(work: (orm: DataSource) => Promise<void>) {
  const { settings, remove } = await newDeployment();
  await withUnmigrated(readSettings(settings), work).finally(remove);
}

test("a bad file restores nothing, and an older release's is migrated", () =>
  onEmptyDatabase(async (orm) => {
    const [older, executor] = [files.path('older'), new MigrationExecutor(orm)];
    await expect(backUp(orm, older)).rejects.toThrow('nothing to back up');
    await executor.executeMigration((await executor.getPendingMigrations())[0]!);
    await orm.query(`
      INSERT INTO tickets (id, platform, external_id, sender, customer, fingerprint)
      SELECT gen_random_uuid(), 'default', n, 'ana@example.com', '{}', md5(n::text) FROM generate_series(1, 9000) n;
      CREATE TABLE guests (id integer, twice integer GENERATED ALWAYS AS (id * 2) STORED)`);
    await expect(backUp(orm, files.path('absent/file'))).rejects.toThrow('was not written (ENOENT)');
    await backUp(orm, older);
    await orm.query('DELETE FROM tickets; INSERT INTO guests VALUES (7)');
    await orm.runMigrations();
    const untouched = await contents((text) => orm.query(text));

    const whole = readFileSync(older);
    const edited = (pattern: RegExp, text: string) => gzipSync(gunzipSync(whole).toString().replace(pattern, text));
    const faults: [string | Buffer, string][] = [
      [whole.subarray(0, -100), 'not a whole backup'],
      [whole.subarray(0, -1), 'not a whole backup'],
      [edited(/\{"rows".*\n/, ''), 'rows are missing'],
      [edited(/^\[.*\n/m, ''), 'rows are missing'],
      [edited(/"migrations":\[/, '$&"Later1900000000000",'), 'newer release'],
      [edited(/"version":1/, '"version":2'), 'newer release'],
      [gzipSync('id,text\n'), 'not made by'],
      ['id,text\n', 'not a whole backup'],
    ];
    for (const [content, error] of faults) await expect(restore(orm, files.write(content))).rejects.toThrow(error);
    await expect(restore(orm, files.path('absent'))).rejects.toThrow('cannot be read (ENOENT)');
    expect(await contents((text) => orm.query(text))).toEqual(untouched);

    expect(await restore(orm, older)).toMatchObject({ tickets: 9000, leftOut: ['guests'] });
    expect(await orm.showMigrations()).toBe(false);
    expect(await orm.query('SELECT twice FROM guests, controls')).toEqual([{ twice: 14 }]);
  }));

test('a restore can leave writes paused', async () => {
  const { settings, remove } = await newDeployment();
  const file = files.write(gzipSync(jsonLines([HEADER, { rows: 0 }])));
  expect((await shell(settings, 'restore', '--pause-writes', file)).stdout).toContain('are paused');
  const controls = await withSql(settings, (sql) => sql('SELECT paused_by FROM controls')).finally(remove);
  expect(controls).toEqual([{ paused_by: 'a restore' }]);
});

test.each([
  ['backup', files.path('none')],
  ['erase', 'ana@example.com'],
])('%s fails where nothing has run, and makes no database', async (...words) => {
  const DATA_DIR = files.path('unused');
  expect((await shell({ DATA_DIR }, ...words)).stderr).toContain('There is no database');
  expect(existsSync(DATA_DIR)).toBe(false);
});
