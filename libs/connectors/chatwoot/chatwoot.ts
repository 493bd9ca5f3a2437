import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { z } from 'zod';
import type { Mail } from '../../domain/reading';
import { normalEmail } from '../../domain/ticket';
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
import { HelpDeskApi, mendBy, sameSignature, anyAnswer } from '../help-desk-api';
import { asMarkdown, AUTOMATIC } from '../help-desk-text';
import { conversation, conversationPage, labelList, messageEvent, messagePage, profile, type Message } from './answers';

const INCOMING = 0;
const OUTGOING = 1;
const MESSAGES_PER_PAGE = 20;
const NOBODY = 0;

/** Activity lines, greetings, campaigns and automation rules answer nothing. */
const isWritten = ({ message_type, content_attributes, additional_attributes }: Message): boolean =>
  message_type === INCOMING ||
  (message_type === OUTGOING && !content_attributes?.automation_rule_id && !additional_attributes?.campaign_id);

/** Of a mail, `content` has lost whatever was typed between the quotes. */
function mailOf({ content, content_attributes }: Message): Mail {
  const { subject, text_content, html_content, auto_reply } = content_attributes?.email ?? {};
  const html = html_content?.full;
  const body = text_content?.full || (html ? undefined : content);
  return { subject, body, html, headers: auto_reply ? AUTOMATIC : undefined };
}

const sameAddress = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && normalEmail(a) === normalEmail(b);

export class Chatwoot implements HelpDesk {
  readonly name = 'chatwoot';
  private readonly api: HelpDeskApi;
  private readonly account: `/${string}`;
  private ourself?: z.output<typeof profile>;

  constructor(private readonly settings: Settings) {
    this.api = new HelpDeskApi('Chatwoot', settings.CHATWOOT_URL!, { api_access_token: settings.CHATWOOT_TOKEN! });
    this.account = `/api/v1/accounts/${settings.CHATWOOT_ACCOUNT_ID}`;
  }

  async check(): Promise<string> {
    const { CHATWOOT_ACCOUNT_ID, CHATWOOT_TEAM_ID } = this.settings;
    const { name, accounts } = await this.us().catch(
      mendBy('Check CHATWOOT_URL and CHATWOOT_TOKEN, and that no proxy drops headers with underscores.'),
    );
    if (!accounts.some(({ id }) => id === CHATWOOT_ACCOUNT_ID))
      throw new Error(`${name} is no agent of account ${CHATWOOT_ACCOUNT_ID}. Check CHATWOOT_ACCOUNT_ID.`);
    if (CHATWOOT_TEAM_ID)
      await this.api
        .call(`GET ${this.account}/teams/${CHATWOOT_TEAM_ID}`, anyAnswer)
        .catch(mendBy('Check CHATWOOT_TEAM_ID.'));
    return `Chatwoot takes our posts as ${name}.`;
  }

  isSigned(body: Buffer, headers: IncomingHttpHeaders): boolean {
    const signature = createHmac('sha256', this.settings.CHATWOOT_WEBHOOK_SECRET!)
      .update(`${headers['x-chatwoot-timestamp']}.`)
      .update(body);
    return sameSignature(headers['x-chatwoot-signature'], `sha256=${signature.digest('hex')}`);
  }

  threadIn(event: unknown): string | undefined {
    return messageEvent.safeParse(event).data?.conversation.id;
  }

  /** The list comes with the latest activity first. */
  async *changesSince(since: Date): AsyncIterable<Change[]> {
    for (let page = 1; ; page++) {
      const { data } = await this.api.call(
        `GET ${this.account}/conversations?status=all&page=${page}`,
        conversationPage,
      );
      const recent = data.payload.filter(({ last_activity_at }) => last_activity_at >= since);
      yield recent.map(({ id, last_activity_at }) => ({ threadId: id, at: last_activity_at }));
      if (recent.length === 0 || recent.length < data.payload.length) return;
    }
  }

  async read(id: string): Promise<Thread> {
    const us = await this.us();
    const { created_at, status, meta } = await this.api.call(`GET ${this.pathOf(id)}`, conversation);
    const { email, name, identifier } = meta.sender;
    // The shop's signature covers the identifier only, and the mark that it leaves outlasts a change of identifier.
    const signed = meta.hmac_verified === true && sameAddress(identifier, email);
    const verified = signed && this.settings.CHATWOOT_TRUST_WIDGET === true;

    const posts = (await this.messages(id)).filter(isWritten).map((message, index): Post => {
      const { message_type, sender, content_attributes } = message;
      // Whoever answers a conversation's mail is filed under its contact. Only the first may come from a form.
      const [from] = content_attributes?.email?.from ?? [];
      const fromContact = from === undefined || sameAddress(from, email);
      const outsider = sender?.id === meta.sender.id && (fromContact || index === 0) ? 'customer' : 'stranger';
      const insider = sender?.type === 'user' && sender.id === us.id ? 'us' : 'staff';
      return {
        id: String(message.id),
        author: message_type === INCOMING ? outsider : insider,
        visibility: message.private ? 'private' : 'public',
        verified: verified && fromContact,
        mail: mailOf(message),
      };
    });
    return { id, startedAt: created_at, solved: status === 'resolved', customer: { email, name }, posts };
  }

  post({ id }: Thread, visibility: Visibility, text: string): Promise<void> {
    const content = asMarkdown(text);
    return this.act(id, 'messages', { content, message_type: 'outgoing', private: visibility === 'private' });
  }

  async mark(id: string, standing: Standing): Promise<void> {
    // Posting labels replaces them all.
    const { payload: labels } = await this.api.call(`GET ${this.pathOf(id)}/labels`, labelList);
    if (!labels.includes(tagFor(standing))) await this.act(id, 'labels', { labels: [...labels, tagFor(standing)] });
    if (standing === 'solved') await this.act(id, 'toggle_status', { status: 'resolved' });
    if (standing === 'handed_over') await this.handOver(id);
  }

  close(): Promise<void> {
    return this.api.close();
  }

  private async handOver(id: string): Promise<void> {
    const { CHATWOOT_TEAM_ID } = this.settings;
    const { status, meta } = await this.api.call(`GET ${this.pathOf(id)}`, conversation);
    if (status !== 'open') await this.act(id, 'toggle_status', { status: 'open' });
    // Opening assigns a conversation to us, where nobody would look for it.
    if (status !== 'open' || meta.assignee?.id === (await this.us()).id)
      await this.act(id, 'assignments', { assignee_id: NOBODY });
    if (CHATWOOT_TEAM_ID) await this.act(id, 'assignments', { team_id: CHATWOOT_TEAM_ID });
  }

  /** Pages run from the latest backwards. */
  private async messages(id: string): Promise<Message[]> {
    const all: Message[] = [];
    for (let query = ''; ; query = `?before=${Math.min(...all.map((message) => message.id))}`) {
      const { payload } = await this.api.call(`GET ${this.pathOf(id)}/messages${query}`, messagePage);
      all.unshift(...payload);
      if (payload.length < MESSAGES_PER_PAGE) return all;
    }
  }

  private async us(): Promise<z.output<typeof profile>> {
    return (this.ourself ??= await this.api.call('GET /api/v1/profile', profile));
  }

  private pathOf(id: string): `/${string}` {
    return `${this.account}/conversations/${id}`;
  }

  private async act(id: string, action: string, body: object): Promise<void> {
    await this.api.call(`POST ${this.pathOf(id)}/${action}`, anyAnswer, body);
  }
}
