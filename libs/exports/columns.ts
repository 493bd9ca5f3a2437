/** The usual names of each field, likeliest first. A dot reaches into a JSON object. */
const USUAL_COLUMNS = {
  id: ['id', 'ticket id', 'conversation id', 'ticket number'],
  subject: ['subject', 'ticket subject', 'source.subject', 'ticket title', 'title'],
  text: [
    'text',
    'body',
    'description text',
    'description',
    'ticket description',
    'source.body',
    'message body',
    'first message',
    'message',
    'content',
    'comment',
  ],
  html: ['html', 'html body'],
  email: [
    'requester.email',
    'customer.email',
    'contact.email',
    'user.email',
    'source.author.email',
    'message author email',
    'via.source.from.address',
    'email',
    'email address',
    'from',
    'sender',
    'contact id',
  ],
  name: [
    'requester.name',
    'customer.name',
    'source.author.name',
    'message author name',
    'full name',
    'user name',
    'requester',
    'name',
  ],
  date: [
    'created at',
    'created time',
    'conversation created at',
    'conversation started at',
    'created date',
    'created',
    'requested',
    'received at',
    'date',
    'timestamp',
  ],
  order: ['order id', 'order number'],
  verified: ['verified', 'customer.verified'],
  label: [
    'routes',
    'route',
    'label',
    'labels',
    'intent',
    'category',
    'contact reason',
    'reason',
    'topic',
    'topics',
    'tags.tags',
    'tags',
    'conversation tags',
    'type',
  ],
};

export type Field = keyof typeof USUAL_COLUMNS;
export type Cells = Map<string, unknown>;

/** As in Intercom's "Conversation created at (Europe/Dublin)". */
const ZONE = /\((UTC|GMT|(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc)\/[\w/+-]+)\)/i;

/** "Ticket ID", "ticket_id" and "ticketId" are one column, and so is "Created at (UTC)" with "Created at". */
export const columnKey = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(ZONE, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** No column has such a key. */
const zoneKey = (key: string): string => `${key}:zone`;

/** The cells in which a row keeps the time zones that its columns' names give. */
export const zoneCells = (names: string[]): [string, string][] =>
  names.flatMap((name) => {
    const [, zone] = ZONE.exec(name) ?? [];
    return zone ? [[zoneKey(columnKey(name)), zone]] : [];
  });

const isFilled = (cell: unknown): boolean => typeof cell !== 'object' && String(cell ?? '').trim() !== '';

/** Which columns hold which field: the usual ones, unless a pair such as `text=Frage` names another. */
export class Columns {
  /** The columns that the user named, which the file must have. */
  readonly named: string[] = [];
  private readonly names: Record<Field, string[]> = { ...USUAL_COLUMNS };
  private readonly keys: Record<string, string[]>;

  constructor(pairs: string[] = []) {
    for (const pair of pairs) {
      const [, field = '', name = ''] = /^(\w+)=(.+)$/.exec(pair) ?? [];
      if (!Object.hasOwn(USUAL_COLUMNS, field))
        throw new Error(
          `--column "${pair}" must be FIELD=NAME, with one of: ${Object.keys(USUAL_COLUMNS).join(', ')}.`,
        );
      this.names[field as Field] = [name];
      this.named.push(name);
    }
    this.keys = Object.fromEntries(Object.entries(this.names).map(([field, names]) => [field, names.map(columnKey)]));
  }

  /** How many fields a row would name if it were the header; none unless one of them holds the message. */
  fieldsIn(row: string[]): number {
    const header = new Set(row.map(columnKey));
    const fields = Object.keys(this.keys).filter((field) => this.keys[field]!.some((key) => header.has(key)));
    return fields.some((field) => ['text', 'html', 'subject'].includes(field)) ? fields.length : 0;
  }

  /** The row's cell in each of the field's columns that it has. */
  all(cells: Cells, field: Field): unknown[] {
    return this.keys[field]!.filter((key) => cells.has(key)).map((key) => cells.get(key));
  }

  /** The first of them that holds text, a number or a truth value. */
  value(cells: Cells, field: Field): unknown {
    return this.all(cells, field).find(isFilled);
  }

  text(cells: Cells, field: Field): string | undefined {
    return this.value(cells, field)?.toString().trim();
  }

  /** The time zone in the name of the column that holds the row's date. */
  zone(cells: Cells): string | undefined {
    const key = this.keys.date!.find((name) => isFilled(cells.get(name)));
    return key && (cells.get(zoneKey(key)) as string | undefined);
  }

  /** For a message about a field that was not found. */
  advice(field: Field): string {
    return `It is looked for under: ${this.names[field].join(', ')}. Name another column with --column ${field}=NAME.`;
  }
}
