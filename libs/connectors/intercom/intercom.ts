import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { htmlToText } from '../../language/mail/html';
import type { Settings } from '../../platform/settings';
import {
  tagFor,
  type Change,
  type HelpDesk,
  type Post,
  type Standing,
  type Thread,
  type Visibility,
} from '../help-desk';
import { HelpDeskApi, inSeconds, mendBy, sameSignature, anyAnswer } from '../help-desk-api';
import { asHtml } from '../help-desk-text';
import { conversation, conversationEvent, named, searchPage, workspace, type Author, type Part } from './answers';

const API_VERSION = '2.16';
const NOBODY = '0';

const isContact = ({ type }: Author): boolean => ['user', 'lead', 'contact'].includes(type);

/** A reply can also come as an `assignment`, `open` or `close` with a body. A workflow's greeting answers nothing. */
const isWritten = ({ body, attachments, author }: Part): boolean =>
  Boolean(body || attachments?.length) && (author.type !== 'bot' || author.from_ai_agent === true);

export class Intercom implements HelpDesk {
  readonly name = 'intercom';
  private readonly api: HelpDeskApi;
  private readonly adminId: string;

  constructor(private readonly settings: Settings) {
    this.adminId = String(settings.INTERCOM_ADMIN_ID);
    this.api = new HelpDeskApi('Intercom', settings.INTERCOM_URL ?? 'https://api.intercom.io', {
      authorization: `Bearer ${settings.INTERCOM_TOKEN}`,
      'intercom-version': API_VERSION,
    });
  }

  async check(): Promise<string> {
    const { INTERCOM_TEAM_ID, INTERCOM_TRUST_MESSENGER } = this.settings;
    const secured = await this.verifiesIdentity().catch(
      mendBy("Check INTERCOM_TOKEN, and that INTERCOM_URL is your workspace's region."),
    );
    if (INTERCOM_TRUST_MESSENGER && !secured)
      throw new Error('The workspace does not verify identities. Enforce that, or unset INTERCOM_TRUST_MESSENGER.');
    const { name } = await this.api
      .call(`GET /admins/${this.adminId}`, named)
      .catch(mendBy('Check INTERCOM_ADMIN_ID.'));
    if (INTERCOM_TEAM_ID)
      await this.api.call(`GET /teams/${INTERCOM_TEAM_ID}`, anyAnswer).catch(mendBy('Check INTERCOM_TEAM_ID.'));
    return `Intercom takes our posts as ${name}.`;
  }

  isSigned(body: Buffer, headers: IncomingHttpHeaders): boolean {
    const signature = createHmac('sha1', this.settings.INTERCOM_CLIENT_SECRET!).update(body).digest('hex');
    return sameSignature(headers['x-hub-signature'], `sha1=${signature}`);
  }

  threadIn(event: unknown): string | undefined {
    return conversationEvent.safeParse(event).data?.data.item.id;
  }

  async *changesSince(since: Date): AsyncIterable<Change[]> {
    const query = { field: 'updated_at', operator: '>', value: inSeconds(since) };
    let after: string | undefined;
    do {
      const pagination = { per_page: 150, starting_after: after };
      const page = await this.api.call('POST /conversations/search', searchPage, { query, pagination });
      yield page.conversations.map(({ id, updated_at }) => ({ threadId: id, at: updated_at }));
      after = page.pages?.next?.starting_after;
    } while (after);
  }

  async read(id: string): Promise<Thread> {
    const { source, created_at, state, conversation_parts } = await this.api.call(
      `GET /conversations/${id}`,
      conversation,
    );
    // Otherwise the source is a campaign or a bot's opening, which the customer answered.
    const byPerson = source && (isContact(source.author) || source.delivered_as === 'admin_initiated');
    const opening = byPerson ? [{ ...source, id: 'source', part_type: 'comment' }] : [];
    const parts: Part[] = [...opening, ...conversation_parts.conversation_parts.filter(isWritten)];
    const customer = parts.find(({ author }) => isContact(author))?.author;
    const inMessenger = source?.type === 'conversation' && customer?.type === 'user';
    const verified = inMessenger && this.settings.INTERCOM_TRUST_MESSENGER === true && (await this.verifiesIdentity());

    const authorOf = (author: Author): Post['author'] => {
      if (isContact(author)) return author.id === customer?.id ? 'customer' : 'stranger';
      return author.id === this.adminId ? 'us' : 'staff';
    };
    const subject = source?.subject && htmlToText(source.subject).trim();
    const posts = parts.map((part): Post => ({
      id: part.id,
      author: authorOf(part.author),
      visibility: part.part_type.startsWith('note') ? 'private' : 'public',
      // The Messenger's check does not cover a reply by mail.
      verified: verified && !part.email_message_metadata,
      mail: { subject: part.id === 'source' ? subject : undefined, html: part.body },
    }));
    const { email, name } = customer ?? {};
    return { id, startedAt: created_at, solved: state === 'closed', customer: { email, name }, posts };
  }

  post({ id }: Thread, visibility: Visibility, text: string): Promise<void> {
    const message_type = visibility === 'public' ? 'comment' : 'note';
    return this.act(id, 'reply', { type: 'admin', message_type, body: asHtml(text) });
  }

  async mark(id: string, standing: Standing): Promise<void> {
    // This finds the tag by its name, or makes it.
    const tag = await this.api.call('POST /tags', named, { name: tagFor(standing) });
    await this.act(id, 'tags', { id: tag.id });
    if (standing === 'solved') await this.act(id, 'parts', { type: 'admin', message_type: 'close' });
    if (standing === 'handed_over') await this.handOver(id);
  }

  close(): Promise<void> {
    return this.api.close();
  }

  private async handOver(id: string): Promise<void> {
    const { INTERCOM_TEAM_ID } = this.settings;
    const { state, admin_assignee_id } = await this.api.call(`GET /conversations/${id}`, conversation);
    const assign = (type: 'admin' | 'team', assignee_id: string): Promise<void> =>
      this.act(id, 'parts', { type, message_type: 'assignment', assignee_id });
    if (state !== 'open') await this.act(id, 'parts', { message_type: 'open' });
    // Replying can assign a conversation to us, where nobody would look for it.
    if (String(admin_assignee_id) === this.adminId) await assign('admin', NOBODY);
    if (INTERCOM_TEAM_ID) await assign('team', String(INTERCOM_TEAM_ID));
  }

  private async verifiesIdentity(): Promise<boolean> {
    return (await this.api.call('GET /me', workspace)).app?.identity_verification === true;
  }

  private async act(id: string, action: 'reply' | 'parts' | 'tags', body: object): Promise<void> {
    await this.api.call(`POST /conversations/${id}/${action}`, anyAnswer, { ...body, admin_id: this.adminId });
  }
}
