import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { z } from 'zod';
import { normalEmail } from '../../domain/ticket';
import type { Database } from '../../platform/database';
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
import {
  HelpDeskApi,
  inSeconds,
  mendBy,
  refusedWith,
  sameSignature,
  TOO_MANY_REQUESTS,
  anyAnswer,
  type Route,
} from '../help-desk-api';
import { asHtml, AUTOMATIC } from '../help-desk-text';
import {
  commentPage,
  exportPage,
  identityList,
  oneTicket,
  oneUser,
  ticketEvent,
  type Comment,
  type User,
} from './answers';
import { provenComments } from './evidence';
import { ZendeskTokens } from './tokens';

const SYSTEM_USER = -1;
const FLAG_AUTOMATIC = 4;

const STATUSES = { answered: undefined, waiting_customer: 'pending', solved: 'solved', handed_over: 'open' };

export class Zendesk implements HelpDesk {
  readonly name = 'zendesk';
  private readonly api: HelpDeskApi;
  /** The export has a rate limit of its own, which must not hold back other calls. */
  private readonly exports: HelpDeskApi;
  private readonly tokens: ZendeskTokens;
  private ourself?: User;
  private stoppedAt?: string;

  constructor(
    private readonly settings: Settings,
    database: Pick<Database, 'run'>,
  ) {
    this.api = new HelpDeskApi('Zendesk', settings.ZENDESK_URL!);
    this.exports = new HelpDeskApi('Zendesk', settings.ZENDESK_URL!);
    this.tokens = new ZendeskTokens(this.api, settings, database);
  }

  async check(): Promise<string> {
    const { ZENDESK_GROUP_ID } = this.settings;
    const { name, role } = await this.us().catch(
      mendBy('Check ZENDESK_URL and the client, then authorise it again and set the new ZENDESK_REFRESH_TOKEN.'),
    );
    if (role !== 'admin')
      throw new Error(`${name} is no admin, and cannot poll. Get ZENDESK_REFRESH_TOKEN while signed in as an admin.`);
    if (ZENDESK_GROUP_ID)
      await this.call(`GET /api/v2/groups/${ZENDESK_GROUP_ID}`, anyAnswer).catch(mendBy('Check ZENDESK_GROUP_ID.'));
    return `Zendesk takes our posts as ${name}.`;
  }

  isSigned(body: Buffer, headers: IncomingHttpHeaders): boolean {
    const signature = createHmac('sha256', this.settings.ZENDESK_WEBHOOK_SECRET!)
      .update(String(headers['x-zendesk-webhook-signature-timestamp']))
      .update(body);
    return sameSignature(headers['x-zendesk-webhook-signature'], signature.digest('base64'));
  }

  threadIn(event: unknown): string | undefined {
    return ticketEvent.safeParse(event).data?.detail.id;
  }

  /** A long backlog outlasts the export's ten calls a minute, so the next poll goes on where a 429 stopped this one. */
  async *changesSince(since: Date): AsyncIterable<Change[]> {
    let query = this.stoppedAt ?? `start_time=${inSeconds(since)}`;
    this.stoppedAt = undefined;
    for (;;) {
      const route = `GET /api/v2/incremental/tickets/cursor?${query}` as const;
      const page = await this.call(route, exportPage, undefined, this.exports).catch((error: unknown) => {
        if (refusedWith(error, TOO_MANY_REQUESTS)) this.stoppedAt = query;
        throw error;
      });
      yield page.tickets
        .filter(({ status }) => status !== 'deleted')
        .map(({ id, updated_at }) => ({ threadId: id, at: new Date(updated_at) }));
      if (page.end_of_stream || !page.after_cursor) return;
      query = `cursor=${encodeURIComponent(page.after_cursor)}`;
    }
  }

  async read(id: string): Promise<Thread> {
    const us = await this.us();
    // The ticket first, so that its version is never newer than the comments.
    const { ticket } = await this.call(`GET /api/v2/tickets/${id}`, oneTicket);
    const { comments, users } = await this.comments(id);
    const requester = users.find((user) => user.id === ticket.requester_id);
    const { ZENDESK_TRUSTED_CHANNELS: trusted = ['web'] } = this.settings;
    const proven = await provenComments(ticket, comments, trusted, () => this.ownsAddress(requester));

    const authorOf = ({ author_id }: Comment): Post['author'] => {
      if (author_id === us.id) return 'us';
      if (users.find((user) => user.id === author_id)?.role !== 'end-user') return 'staff';
      return author_id === ticket.requester_id ? 'customer' : 'stranger';
    };
    const posts = comments
      .filter(({ author_id }) => author_id !== SYSTEM_USER)
      .map((comment, index): Post => ({
        id: String(comment.id),
        author: authorOf(comment),
        visibility: comment.public ? 'public' : 'private',
        verified: proven.includes(comment),
        mail: {
          subject: index === 0 ? ticket.subject : undefined,
          html: comment.html_body,
          headers: comment.metadata.flags.includes(FLAG_AUTOMATIC) ? AUTOMATIC : undefined,
        },
      }));
    return {
      id,
      startedAt: new Date(ticket.created_at),
      solved: ticket.status === 'solved' || ticket.status === 'closed',
      customer: { email: requester?.email, name: requester?.name },
      posts,
      version: ticket.updated_at,
    };
  }

  async post({ id, version }: Thread, visibility: Visibility, text: string): Promise<void> {
    const comment = { html_body: asHtml(text), public: visibility === 'public' };
    await this.call(`PUT /api/v2/tickets/${id}`, anyAnswer, {
      ticket: { comment, safe_update: true, updated_stamp: version },
    });
  }

  async mark(id: string, standing: Standing): Promise<void> {
    // On this path PUT adds tags, and POST would replace them.
    await this.call(`PUT /api/v2/tickets/${id}/tags`, anyAnswer, { tags: [tagFor(standing)] });
    const status = STATUSES[standing];
    if (!status) return;
    const assignment = standing === 'handed_over' && (await this.handover(id));
    await this.call(`PUT /api/v2/tickets/${id}`, anyAnswer, { ticket: { status, ...assignment } });
  }

  async close(): Promise<void> {
    await Promise.all([this.api.close(), this.exports.close()]);
  }

  /** A user's own `verified` is true if any identity of theirs is, so it says nothing of this address. */
  private async ownsAddress(user: User | undefined): Promise<boolean> {
    if (!user?.email) return false;
    const address = normalEmail(user.email);
    const { identities } = await this.call(`GET /api/v2/users/${user.id}/identities`, identityList);
    return identities.some(
      ({ type, value, verified }) => type === 'email' && verified && normalEmail(value) === address,
    );
  }

  /** Solving can assign a ticket to us, where nobody would look for it. */
  private async handover(id: string): Promise<object> {
    const { ticket } = await this.call(`GET /api/v2/tickets/${id}`, oneTicket);
    const ours = ticket.assignee_id === (await this.us()).id;
    return { group_id: this.settings.ZENDESK_GROUP_ID, ...(ours && { assignee_id: null }) };
  }

  private async comments(id: string): Promise<{ comments: Comment[]; users: User[] }> {
    const all = { comments: [] as Comment[], users: [] as User[] };
    for (const query = new URLSearchParams({ include: 'users', 'page[size]': '100' }); ;) {
      const { comments, users, meta } = await this.call(`GET /api/v2/tickets/${id}/comments?${query}`, commentPage);
      all.comments.push(...comments);
      all.users.push(...users);
      if (!meta.has_more || !meta.after_cursor) return all;
      query.set('page[after]', meta.after_cursor);
    }
  }

  private async us(): Promise<User> {
    return (this.ourself ??= (await this.call('GET /api/v2/users/me', oneUser)).user);
  }

  private call<Answer>(route: Route, shape: z.ZodType<Answer>, body?: object, api = this.api): Promise<Answer> {
    return this.tokens.authorise((token) => api.call(route, shape, body, { authorization: `Bearer ${token}` }));
  }
}
