import { jsonLines, scratchFolder } from '../../test/cli/shell';
import { readTickets, type TicketOptions } from './tickets';

const files = scratchFolder();

async function read(content: string | Buffer, options: Partial<TicketOptions> = {}) {
  const rows = [];
  for await (const row of readTickets(files.write(content), { timeZone: 'UTC', ...options })) rows.push(row);
  return rows;
}

const TEXT = 'Où est “ma” commande, 20 €;\nmerci';
const TICKET = {
  id: '7',
  customer: { email: 'zoe@example.com' },
  mail: { subject: 'Help', body: TEXT },
  at: Date.parse('2026-03-31T14:05:00Z'),
  label: ['tracking'],
};
const HEADER = ['Ticket ID', 'Created time', 'Email', 'Subject', 'Description', 'Tags'];
const ROW = ['7', '2026-03-31 14:05:00', 'Zoe@Example.com', 'Help', `"${TEXT}"`, 'vip tracking'];
const csv = (separator = ',', end = '\n') => [HEADER, ROW].map((cells) => cells.join(separator) + end).join('');

test.each([
  ['commas', csv()],
  ['semicolons and Windows line ends', csv(';', '\r\n')],
  ['tabs and old Mac line ends', csv('\t', '\r')],
  ['a space after each separator', csv(', ')],
  ['a byte-order mark', `\ufeff${csv()}`],
  ['UTF-16', Buffer.from(`\ufeff${csv('\t')}`, 'utf16le')],
  ['title rows that look like a header', `sep=;\nTitle;All tickets\nDescription;March\n\n${csv(';')}`],
  ['empty rows', csv(',', '\n,,,\n  \n\n')],
  ['an empty first column', csv('\t').replace(/^(?=Ticket|7)/gm, '\t')],
  ['another header case', csv().replace(HEADER.join(), HEADER.join().toUpperCase().replaceAll(' ', '_'))],
  ['a repeated header', csv() + HEADER.join()],
  ['a code fence', `\`\`\`csv\n${csv()}\`\`\`\n`],
])('CSV with %s is read', async (_, content) => {
  expect(await read(content)).toMatchObject([TICKET]);
});

const ZENDESK = {
  id: 7,
  created_at: '2026-03-31T14:05:00.000Z',
  type: 'question',
  subject: 'Help',
  description: TEXT,
  tags: ['vip', 'tracking'],
  requester: { id: 1, name: 'Zoe', email: 'zoe@example.com' },
  assignee: { email: 'staff@example.com' },
};

test.each([
  ["Zendesk's JSON lines", jsonLines([ZENDESK])],
  ["Freshdesk's API", jsonLines([{ ...ZENDESK, description: '<div>x</div>', description_text: TEXT }])],
  ['a code fence', `\`\`\`json\n${jsonLines([ZENDESK])}\`\`\``],
  ['a list', JSON.stringify([ZENDESK], null, 2)],
  ['a page of an API', JSON.stringify({ tickets: [ZENDESK], next_page: null })],
  ['a byte-order mark and empty lines', `\ufeff\r\n${JSON.stringify(ZENDESK)}\r\n\r\n`],
])('JSON is read: %s', async (_, content) => {
  expect(await read(content)).toMatchObject([TICKET]);
});

test("Intercom's conversations are read", async () => {
  const source = { subject: 'Help', body: '<p>Hi</p>', author: { email: 'zoe@example.com' } };
  const tags = { type: 'tag.list', tags: [{ name: 'Tracking' }] };
  const rows = await read(
    jsonLines([{ type: 'conversation', id: '7', created_at: TICKET.at / 1000, title: null, source, tags }]),
  );
  expect(rows).toMatchObject([{ ...TICKET, mail: { subject: 'Help', html: '<p>Hi</p>' } }]);
});

test("Zendesk's CSV, which has no description, is read by its subject", async () => {
  const rows = await read(
    'Id,Requester,Requester email,Subject,Created at\n7,Zoe,zoe@example.com,Help,2026-03-31 14:05',
  );
  expect(rows).toMatchObject([{ id: '7', customer: TICKET.customer, mail: { subject: 'Help' }, at: TICKET.at }]);
});

test.each([
  ['Conversation created at (America/New_York)', '2026-03-31 10:05:00'],
  ['Created at (UTC)', '2026-03-31 14:05:00'],
  ['Created at', '2026-03-31 23:05:00'],
  ['Created at (Europe/Berlin)', '2026-03-31T14:05:00Z'],
])("a date under %s is in its own zone, else its column's, else the shop's", async (column, date) => {
  for (const content of [`Title,${column}\nHelp,${date}`, jsonLines([{ Title: 'Help', [column]: date }])])
    expect(await read(content, { timeZone: 'Asia/Tokyo' })).toMatchObject([{ at: TICKET.at }]);
});

test('a contact id stands for the sender only if it is an address', async () => {
  const rows: any[] = await read('Subject,Contact ID\nHelp,zoe@example.com\nHelp,4711');
  expect(rows.map(({ customer }) => customer.email)).toEqual(['zoe@example.com', '']);
});

test('other columns and labels are named by options', async () => {
  const options = { column: ['text=Frage', 'email=Kunde', 'label=Grund'], map: ['Storno=cancel'] };
  expect(await read('Kunde;Frage;Grund\nZoe <zoe@example.com>;Hallo;Storno', options)).toMatchObject([
    { customer: TICKET.customer, mail: { body: 'Hallo' }, label: ['cancel'] },
  ]);
});

test('a label that only mentions a route does not name it', async () => {
  expect(await read('Text,Category\nHi,No refund wanted')).toMatchObject([
    { label: undefined, unknownLabels: ['No refund wanted'] },
  ]);
});

test('another encoding is named, then read when given', async () => {
  const bytes = Buffer.from('Text\nO\xf9 sont mes 20 \x80\nHello', 'latin1');
  expect(await read(bytes)).toMatchObject([{ line: 2, fault: expect.stringContaining('--encoding') }, { line: 3 }]);
  expect(await read(bytes, { encoding: 'windows-1252' })).toMatchObject([{ mail: { body: 'Où sont mes 20 €' } }, {}]);
  expect(await read('Text\nAlready \ufffd')).toMatchObject([{ mail: { body: 'Already \ufffd' } }]);
});

test("a date's order comes from the file's other dates, unless they disagree", async () => {
  const dated = async (...dates: string[]) =>
    (await read(`Date,Text\n${dates.map((date) => `${date} 10:00,Hi\n`).join('')}`))[0];
  const ambiguous = { line: 2, fault: expect.stringContaining('ambiguous date "03/04/2026 10:00"') };
  expect(await dated('03/04/2026', '13/04/2026')).toMatchObject({ at: Date.parse('2026-04-03T10:00Z') });
  expect(await dated('03/04/2026', '04/13/2026')).toMatchObject({ at: Date.parse('2026-03-04T10:00Z') });
  expect(await dated('03/04/2026', '05/04/2026')).toMatchObject(ambiguous);
  expect(await dated('03/04/2026', '13/04/2026', '04/13/2026')).toMatchObject(ambiguous);
});

test('a bad row costs no other row', async () => {
  expect(await read('Id,Text\n1,"a\r\nb"\n2,one,two\n3,fine\n4,"never closed\n5,lost')).toMatchObject([
    { id: '1', line: 2 },
    { line: 4, fault: expect.stringContaining('more cells') },
    { id: '3', line: 5 },
    { line: 6, fault: expect.stringContaining('quote') },
  ]);
  expect(await read('# March\n[1]\n{"id":1}\n{"text":"fine"}')).toMatchObject([
    { line: 1, fault: expect.stringContaining('not JSON') },
    { line: 2, fault: 'is not a JSON object' },
    { line: 3, fault: expect.stringContaining('has no message') },
    { line: 4, mail: { body: 'fine' } },
  ]);
});

test.each([
  ['CSV', 'Id,Text\r\n', (id: number) => `${id},"还没到\r\n${id}"\r\n`, (id: number) => 2 + 2 * id],
  ['JSON lines', '', (id: number) => `{"id":${id},"text":"还没到\\r\\n${id}"}\r\n`, (id: number) => 1 + id],
])('%s that spans many chunks keeps every row and its line', async (_, header, row, lineOf) => {
  const ids = Array.from({ length: 20_000 }, (__, id) => id);
  const rows: any[] = await read(header + ids.map(row).join(''));
  expect(rows.map(({ line, mail }) => line + mail.body)).toEqual(ids.map((id) => `${lineOf(id)}还没到\r\n${id}`));
});
