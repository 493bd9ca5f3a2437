import { Columns } from '../../libs/exports/columns';
import { readMessages, type ExportOptions } from '../../libs/exports/messages';
import { routeMail } from '../../libs/language/reading/read';
import { classifierInUse } from './model-shelf';
import { print } from './terminal';

export async function classify(path: string, options: ExportOptions): Promise<void> {
  const columns = new Columns(options.column);
  const classifier = await classifierInUse();
  let rows = 0;
  for await (const message of readMessages(path, columns, options)) {
    rows++;
    if ('fault' in message) {
      console.error(`${path}, line ${message.line} ${message.fault}`);
      process.exitCode = 1;
      continue;
    }
    const { routes, tier, modelVersion } = await routeMail(message.mail, classifier);
    const confidence = routes.map((route) => Math.round(route.confidence * 1000) / 1000);
    const decision = { id: message.id, routes: routes.map(({ route }) => route), confidence, tier, modelVersion };
    await print(`${JSON.stringify(decision)}\n`);
  }
  if (rows === 0) console.error(`${path} holds no messages.`);
}
