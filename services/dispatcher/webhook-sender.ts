import { createHmac, createSecretKey, type KeyObject } from 'node:crypto';
import type { Notification } from '../../libs/domain/messages';
import { replyEnvelope } from '../../libs/email/threads';
import type { Job } from '../../libs/engine/sql/jobs';
import { TryLater } from '../../libs/platform/backoff';
import type { Database } from '../../libs/platform/database';
import { Endpoint } from '../../libs/platform/endpoint';

/** Posts events as Standard Webhooks messages. */
export class WebhookSender {
  private readonly endpoint: Endpoint;
  private readonly key: KeyObject;

  constructor(
    url: string,
    secret: string,
    private readonly database: Database,
  ) {
    this.endpoint = new Endpoint(url);
    this.key = createSecretKey(secret.slice('whsec_'.length), 'base64');
  }

  async post({ id, ticket, body: { type, data }, createdAt }: Job<Notification>): Promise<void> {
    const { externalId, platform } = ticket;
    const email = type === 'ticket.replied' ? await replyEnvelope(this.database, ticket) : undefined;
    const body = JSON.stringify({
      type,
      timestamp: createdAt,
      data: { ticketId: externalId, platform, ...data, email },
    });
    const webhookId = `msg_${ticket.id}_${id}`;
    const seconds = String(Math.floor(Date.now() / 1000));
    const signature = createHmac('sha256', this.key).update(`${webhookId}.${seconds}.${body}`).digest('base64');
    const headers = {
      'content-type': 'application/json',
      'webhook-id': webhookId,
      'webhook-timestamp': seconds,
      'webhook-signature': `v1,${signature}`,
    };
    const { pathname, search } = this.endpoint.url;
    const { status, retryAfterMs } = await this.endpoint.send('POST', pathname + search, headers, body);
    if (status >= 300) throw new TryLater(`REPLY_URL answered ${status}`, retryAfterMs);
  }

  close(): Promise<void> {
    return this.endpoint.close();
  }
}
