import { basename } from 'node:path';
import { readHistory } from '../../libs/exports/history';
import type { ExportOptions } from '../../libs/exports/messages';
import { learn } from '../../libs/learning/learn';
import { TRIAGE } from './invocation';
import { classifierOf, classifierOn, withShelf } from './model-shelf';
import { percent, progressMeter, table } from './terminal';

export async function train(path: string | undefined, options: ExportOptions & { dryRun?: boolean }): Promise<void> {
  const { examples, skipped } = path ? await readHistory(path, options) : { examples: [], skipped: 0 };
  const [current, lessons] = await withShelf((shelf) => Promise.all([classifierOn(shelf), shelf.lessons()]));
  console.log(
    `Read ${examples.length} labelled messages (${skipped} rows had no label or no text) and ${lessons.corrections.length} corrections.`,
  );

  if (!path)
    console.log('Training starts afresh each time. To keep what an earlier export taught, give that file again.');

  const { model, trainedOn, before, after, objection } = await learn(current, examples, lessons, {
    load: classifierOf,
    progress: progressMeter(),
  });
  const measures = ['accuracy', 'precision', 'coverage'] as const;
  console.log(`Trained on ${trainedOn} different ones, and judged on ${after.messages} that were held out.\n`);
  console.log(
    `${table([['', 'before', 'after'], ...measures.map((name) => [name, percent(before[name]), percent(after[name])])])}\n`,
  );

  if (objection) throw new Error(`Model ${model.version} was not activated: ${objection}.`);
  if (options.dryRun) return console.log(`Model ${model.version} would be activated.`);
  const source = path ? basename(path).replace(/\p{Cc}/gu, '') : 'corrections';
  const note = `${trainedOn} messages from ${source}; accuracy ${percent(before.accuracy)} to ${percent(after.accuracy)}`;
  await withShelf(({ models }) => models.activate(model.bytes, note));
  console.log(`Model ${model.version} is active. Running routers take it up within seconds.`);
  console.log(`To go back: ${TRIAGE} models --rollback`);
}

export function listModels({ rollback }: { rollback?: boolean }): Promise<void> {
  return withShelf(async ({ models }) => {
    if (rollback && !(await models.rollBack()))
      throw new Error('The shipped model is in use, so there is nothing to roll back.');
    const versions = await models.list();
    for (const { active, version, createdAt, note } of versions) {
      console.log(`${active ? '*' : ' '} ${version}  ${createdAt.slice(0, 16)}Z  ${note}`);
    }
    console.log(`${versions.some(({ active }) => active) ? ' ' : '*'} shipped`);
  });
}
