import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Classifier } from '../../libs/classifier/classifier';
import { LANGUAGES, type Language } from '../../libs/domain/language';
import type { Order } from '../../libs/domain/order';
import type { Mail, OpenRequest } from '../../libs/domain/reading';
import type { Request } from '../../libs/domain/request';
import type { Write } from '../../libs/domain/write';
import { readConversation } from '../../libs/language/reading/read';
import { given, type RequestDriver } from '../support/flow';
import { EMAIL, NOW } from '../support/orders';
import { idOf, letterOf, ordersOf } from './shop';

/** One line of a table in `wordings/`, whose columns docs/reading.md describes. */
export interface Wording {
  language: Language;
  orders: Order[];
  wanted: string[];
  mails: Mail[];
  line: string;
}

function mailOf(written: string): Mail {
  const text = written.replaceAll('\\n', '\n').replace(/\{([A-Z])\}/g, (_, letter) => idOf(letter));
  const [, subject, body] = /^(?:\[\[(.*?)\]\] ?)?(.*)$/s.exec(text)!;
  return { subject, body };
}

export const WORDINGS: Wording[] = LANGUAGES.flatMap((language) =>
  readFileSync(join(__dirname, 'wordings', `${language}.tsv`), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => {
      const [letters, wanted, ...mails] = line.split('\t') as [string, string];
      const orders = ordersOf(letters, language);
      return { language, orders, wanted: wanted === '-' ? [] : wanted.split('; '), mails: mails.map(mailOf), line };
    }),
);

function spelled({ tool, input }: Write): string {
  const letter = letterOf(input.orderId);
  if ('address' in input) {
    const { line1, line2, city, postalCode } = input.address;
    return `address ${letter} ${[line1, line2, city, postalCode].filter(Boolean).join(', ')}`;
  }
  if (!('items' in input)) return `cancel ${letter}`;
  const goods = input.items.map(({ id, quantity }) => (quantity === 1 ? id : `${id}:${quantity}`));
  return [tool === 'open_return' ? 'return' : tool, letter, ...goods].join(' ');
}

/** Plays the mails through the reader and the flows. `done` holds writes, orders tracked, and `agent` for a handover. */
export async function play({ orders, mails }: Wording, classifier: Classifier) {
  const runs: RequestDriver[] = [];
  const open = (request: Request): void =>
    settle(given(request.route as never, orders).when({ type: 'opened', request, wroteAt: NOW }));
  const settle = (run: RequestDriver): void => {
    if (!runs.includes(run)) runs.push(run);
    if (run.report?.status === 'rerouted') open(run.report.request);
  };
  const waiting = (): OpenRequest[] =>
    runs.flatMap(({ report, run }, number) =>
      report?.status === 'waiting_customer'
        ? { number, route: run.data.route, details: report.details, question: report.question }
        : [],
    );

  let language: Language | undefined;
  let handedOver = false;
  for (const [turn, mail] of mails.entries()) {
    // An answer is only given to a question.
    if (runs.some(({ write, state }) => write || state === 'handed_over') && waiting().length === 0) break;
    const earlierOrderIds = [...new Set(runs.flatMap(({ run }) => run.data.orderId ?? []))];
    const conversation = { mails: [mail], followUp: turn > 0, language, open: waiting(), earlierOrderIds };
    const reading = await readConversation(conversation, { classifier, sender: EMAIL, orders: async () => orders });
    handedOver ||= reading.kind === 'alarm';
    if (reading.kind !== 'requests') break;
    handedOver ||= reading.requests.some(({ route }) => route === 'agent');
    language = reading.language;
    for (const { number, answer } of reading.answers) settle(runs[number]!.when({ type: 'answered', answer }));
    reading.requests.filter(({ route }) => route !== 'agent').forEach(open);
  }

  const done = runs.flatMap(({ write, state, run: { data } }) => {
    if (write) return spelled(write);
    return data.route === 'tracking' && state === 'resolved' && data.orderId ? `track ${letterOf(data.orderId)}` : [];
  });
  if (handedOver || runs.some(({ state }) => state === 'handed_over')) done.push('agent');
  const proposed = runs.flatMap(({ state, run }) =>
    state === 'asking_confirm' ? spelled(run.data.proposed!.write) : [],
  );
  return { done: [...new Set(done)], proposed, states: runs.map(({ run }) => `${run.data.route} ${run.state}`) };
}
