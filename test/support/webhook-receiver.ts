import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Webhook } from 'standardwebhooks';
import { serve, type Answer, type Loopback } from './loopback';
import { until } from './until';

export interface Post {
  webhookId: string;
  type: string;
  data: any;
  signed: boolean;
  accepted: boolean;
}

/** A platform's REPLY_URL. It checks signatures with the Standard Webhooks library. */
export class WebhookReceiver {
  private readonly secret = randomBytes(24);
  private readonly received = new Map<string, Post[]>();
  private readonly refusals = new Map<string, (post: Post) => Answer | undefined>();
  private server!: Loopback;

  static async start() {
    const receiver = new WebhookReceiver();
    receiver.server = await serve((request, body) => receiver.answer(request, body));
    return receiver;
  }

  get settings() {
    return { REPLY_URL: `${this.server.url}/events`, REPLY_SECRET: `whsec_${this.secret.toString('base64')}` };
  }

  close() {
    return this.server.close();
  }

  /** `how` gives the answer to a post about this ticket, or nothing to accept it. */
  refuse(ticketId: string, how: (post: Post) => Answer | undefined) {
    this.refusals.set(ticketId, how);
  }

  posts(ticketId: string, type: string) {
    return (this.received.get(ticketId) ?? []).filter((post) => post.type === type);
  }

  /** The ticket's accepted events of this type, each once, when there are at least `count`. */
  accepted(ticketId: string, type: string, count = 1) {
    const distinct = () => {
      const posts = this.posts(ticketId, type).filter(({ accepted }) => accepted);
      return [...new Map(posts.map((post) => [post.webhookId, post.data])).values()];
    };
    return until(distinct, ({ length }) => length >= count);
  }

  private isSigned(body: string, headers: object) {
    try {
      new Webhook(this.secret, { format: 'raw' }).verify(body, headers as Record<string, string>);
      return true;
    } catch {
      return false;
    }
  }

  private answer({ headers }: IncomingMessage, body: string): Answer {
    const webhookId = String(headers['webhook-id']);
    const signed = this.isSigned(body, headers);
    const post: Post = { ...JSON.parse(body), webhookId, signed, accepted: false };
    const refusal = signed ? this.refusals.get(post.data.ticketId)?.(post) : { status: 401 };
    const { ticketId } = post.data;
    this.received.set(ticketId, [...(this.received.get(ticketId) ?? []), { ...post, accepted: !refusal }]);
    return refusal ?? { status: 200 };
  }
}
