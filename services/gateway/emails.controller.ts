import { Readable } from 'node:stream';
import { Body, Controller, Inject, Param, Query } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import type { Repository } from 'typeorm';
import type { z } from 'zod';
import { UnreadableEmailRow } from '../../libs/email/entities';
import { readEmail, UnreadableEmail, type ReceivedEmail } from '../../libs/email/read-email';
import { setAside } from '../../libs/email/set-aside';
import { fileEmail } from '../../libs/email/threads';
import { Database } from '../../libs/platform/database';
import { KeyBearer, Operation } from '../../libs/platform/http/operation';
import { Problem, Valid } from '../../libs/platform/http/problem';
import type { Logger } from '../../libs/platform/logger';
import type { Settings } from '../../libs/platform/settings';
import { LOGGER, SETTINGS } from '../../libs/platform/tokens';
import type { Bearer } from '../../libs/policy/keys';
import { Admission } from './admission';
import { EMAIL_API, RFC_822, type emailReceipt, type unreadableList, type unreadableSource } from './email-api';
import { Intake, MOST_MESSAGES } from './intake';
import { identifier, newTicket, platformQuery } from './schemas';
import { platformFor, TicketFinder } from './ticket-finder';

const LARGEST_EMAIL = 25 * 1024 * 1024;
const MOST_LISTED = 500;

type Receipt = z.output<typeof emailReceipt>;

async function sourceOf(body: unknown): Promise<Buffer> {
  if (!(body instanceof Readable)) throw new Problem(415, `Send the e-mail as it is, with "Content-Type: ${RFC_822}".`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > LARGEST_EMAIL) break;
    chunks.push(chunk);
  }
  if (size <= LARGEST_EMAIL) return Buffer.concat(chunks);
  body.resume();
  throw new Problem(413, EMAIL_API.pushEmail.problems[413]);
}

@Controller()
export class EmailsController {
  private readonly unreadable: Repository<UnreadableEmailRow>;

  constructor(
    private readonly admission: Admission,
    private readonly intake: Intake,
    private readonly finder: TicketFinder,
    private readonly database: Database,
    { httpAdapter }: HttpAdapterHost,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    this.unreadable = database.orm.getRepository(UnreadableEmailRow);
    // Left as a stream, so that nothing this large is read before the key is checked.
    httpAdapter.getInstance<FastifyInstance>().addContentTypeParser(RFC_822, (_, stream, done) => done(null, stream));
  }

  @Operation(EMAIL_API.pushEmail)
  async push(
    @KeyBearer() bearer: Bearer,
    @Query(new Valid(platformQuery)) query: z.output<typeof platformQuery>,
    @Body() body: unknown,
  ): Promise<Receipt> {
    const platform = platformFor(bearer, 'write', query.platform);
    this.admission.checkRate(platform);
    const source = await sourceOf(body);
    try {
      return await this.accept(platform, await readEmail(source, this.settings.EMAIL_AUTHSERV_ID));
    } catch (error) {
      if (!(error instanceof UnreadableEmail)) throw error;
      const kept = await setAside(this.database, platform, source, error.message);
      this.logger.warn({ id: kept.id, platform }, 'Set aside an e-mail that cannot be read');
      return { ...kept, unreadable: error.message };
    }
  }

  @Operation(EMAIL_API.listUnreadableEmails)
  async list(): Promise<z.output<typeof unreadableList>> {
    const rows = await this.unreadable.find({ order: { receivedAt: 'DESC' }, take: MOST_LISTED });
    return {
      items: rows.map(({ id, platform, reason, receivedAt }) => ({
        id,
        platform,
        reason,
        receivedAt: receivedAt.toISOString(),
      })),
    };
  }

  @Operation(EMAIL_API.readUnreadableEmail)
  async read(@Param('id') id: string): Promise<z.output<typeof unreadableSource>> {
    const possible = identifier.safeParse(id).success;
    const row = possible && (await this.unreadable.findOne({ select: { id: true, source: true }, where: { id } }));
    if (!row) throw new Problem(404, EMAIL_API.readUnreadableEmail.problems[404]);
    return { source: row.source.toString('base64') };
  }

  private async accept(platform: string, email: ReceivedEmail): Promise<Receipt> {
    const { customer, mail } = email;
    if (!newTicket.shape.customer.safeParse(customer).success)
      throw new UnreadableEmail("Its sender's address is not valid.");
    const { id, ticketId } = await fileEmail(this.database, platform, email);
    const opens = id === ticketId;
    if (opens) this.admission.checkBacklog();
    const joined = opens ? undefined : await this.finder.find(platform, ticketId);
    const acceptance = joined
      ? await this.intake.message(joined.id, { ...mail, id, author: 'customer' })
      : await this.intake.ticket(platform, { ...mail, id, customer });
    if (acceptance === 'full')
      throw new UnreadableEmail(`Its ticket, ${ticketId}, already has ${MOST_MESSAGES} later messages.`);
    // The id stands for the content, so a conflict is the same e-mail that came by another way.
    return { id, ticketId, duplicate: acceptance !== 'new' };
  }
}
