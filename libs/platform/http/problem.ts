import { STATUS_CODES } from 'node:http';
import {
  Catch,
  HttpException,
  Inject,
  type ArgumentsHost,
  type ExceptionFilter,
  type PipeTransform,
} from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { Logger } from '../logger';
import { Metrics } from '../metrics';
import { LOGGER } from '../tokens';

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});

export const LARGEST_BODY = 2 * 1024 * 1024;
const MOST_ERRORS = 20;
/** Where Fastify's own words do not say what to change. */
const MENDS: Record<number, string | undefined> = {
  413: `The body is over ${LARGEST_BODY / 1024 / 1024} MiB.`,
  415: 'The Content-Type must be application/json, or message/rfc822 for an e-mail.',
};

export class Problem extends Error {
  waitSeconds?: number;

  constructor(
    readonly status: number,
    detail: string,
    readonly errors?: { field: string; message: string }[],
  ) {
    super(detail);
  }

  retryAfter(seconds: number): this {
    this.waitSeconds = seconds;
    return this;
  }
}

export class Valid<Output> implements PipeTransform {
  private readonly schema: z.ZodType<Output>;

  constructor(schema: z.ZodType<Output>) {
    this.schema = z.compile(schema);
  }

  transform(value: unknown): Output {
    const parsed = this.schema.safeParse(value);
    if (parsed.success) return parsed.data;
    const errors = parsed.error.issues
      .slice(0, MOST_ERRORS)
      .map(({ path, message }) => ({ field: z.core.toDotPath(path) || '(request body)', message }));
    throw new Problem(400, errors.map(({ field, message }) => `${field}: ${message}`).join('; '), errors);
  }
}

function problemOf(error: unknown): Problem | undefined {
  if (error instanceof Problem) return error;
  // Fastify's own refusals, such as a body that is too large or not JSON, carry a status too.
  const status = error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  return status && status < 500 ? new Problem(status, MENDS[status] ?? (error as Error).message) : undefined;
}

/** Every error leaves as RFC 9457 problem+json. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(Metrics) private readonly metrics?: Metrics,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.answer(error, host.switchToHttp().getResponse());
  }

  answer(error: unknown, reply: FastifyReply): void {
    const known = problemOf(error);
    if (!known) this.logger.error({ err: error }, 'A request failed');
    const {
      status,
      message,
      errors,
      waitSeconds = status === 503 ? 1 : undefined,
    } = known ?? new Problem(503, 'The request could not be completed. It is safe to send it again.');
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    if (waitSeconds) reply.header('retry-after', waitSeconds);
    // A probe that hears "not ready" was answered, not turned away.
    if ((status === 429 || status === 503) && reply.request.routeOptions.url !== '/readyz')
      this.metrics?.refusals.inc({ status: String(status) });
    const body: z.output<typeof problemSchema> = {
      type: 'about:blank',
      title: STATUS_CODES[status]!,
      status,
      detail: message,
      errors,
    };
    reply.status(status).type('application/problem+json').send(body);
  }
}
