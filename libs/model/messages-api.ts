import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { z } from 'zod';
import { causeOf } from '../platform/backoff';
import { json } from '../platform/database';
import { wasNeverSent } from '../platform/never-sent';
import type { Settings } from '../platform/settings';
import type { ModelAnswer, ModelRequest, ModelTool } from './request';

export type Params = Anthropic.MessageCreateParamsNonStreaming;

export interface Failure {
  error: string;
  /** With no answer at all, the call may have run, and may be billed. */
  mayBeBilled: boolean;
  /** The same request would fail again. */
  lasting: boolean;
  retryAfterMs: number;
}

const CACHED = { type: 'ephemeral' } as const;
const LONGEST_RETRY_AFTER_MS = 600_000;

const count = z.int32().nonnegative();
const messageSchema = z.object({
  content: z.array(z.looseObject({ type: z.string() })),
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count.nullish(),
    cache_read_input_tokens: count.nullish(),
  }),
});

function toolOf({ name, description, input }: ModelTool): Anthropic.Tool {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return { name, description, input_schema: schema as Anthropic.Tool.InputSchema };
}

function failureOf(thrown: unknown): Failure {
  const { status, headers } = thrown instanceof APIError ? (thrown as APIError) : ({} as Partial<APIError>);
  return {
    error: causeOf(thrown),
    mayBeBilled: status === undefined && !wasNeverSent(thrown),
    lasting: status !== undefined && status < 500 && ![408, 409, 429].includes(status),
    retryAfterMs: Math.min(Number(headers?.get('retry-after')) * 1000 || 0, LONGEST_RETRY_AFTER_MS),
  };
}

/** It never retries, since each attempt must be reserved. */
export const openClient = ({ ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL }: Settings, timeoutMs: number): Anthropic =>
  new Anthropic({
    apiKey: ANTHROPIC_API_KEY,
    authToken: null,
    baseURL: ANTHROPIC_BASE_URL,
    timeout: Math.ceil(timeoutMs),
    maxRetries: 0,
    openTelemetry: false,
  });

/** Turns our requests into the Messages API's, and its answers and errors into ours. */
export class MessagesApi {
  private readonly client: Anthropic;

  constructor(private readonly settings: Settings) {
    this.client = openClient(settings, settings.MODEL_TIMEOUT_SECONDS * 1000);
  }

  paramsOf({ role: { model, prompt, tools, output, maxTokens }, messages }: ModelRequest): Params {
    const params: Params = {
      model: this.settings[model],
      max_tokens: maxTokens,
      // Tools and prompt are the same for every ticket, so all tickets share this part of the cache.
      system: [{ type: 'text', text: prompt, cache_control: CACHED }],
      messages,
      ...(output && { output_config: { format: zodOutputFormat(output) } }),
      ...(tools && {
        tools: tools.map(toolOf),
        // Newer models refuse a forced choice.
        tool_choice: { type: 'auto', disable_parallel_tool_use: true },
        // A loop sends its whole conversation again at the next step.
        cache_control: CACHED,
      }),
    };
    // The API refuses lone surrogates, which mail and clipped text can hold.
    return JSON.parse(json(params)) as Params;
  }

  async send(params: Params, stopping: AbortSignal): Promise<Omit<ModelAnswer, 'model' | 'cost'> | Failure> {
    // The SDK's own timeout ends with the headers, and a body can stall too.
    const timeout = AbortSignal.timeout(this.client.timeout);
    try {
      const message = await this.client.messages.create(params, { signal: AbortSignal.any([stopping, timeout]) });
      const usage = messageSchema.safeParse(message).data?.usage;
      if (!usage) throw new Error('ANTHROPIC_BASE_URL answered with something other than a message');
      const tokens = {
        input: usage.input_tokens,
        output: usage.output_tokens,
        cacheWrite: usage.cache_creation_input_tokens ?? 0,
        cacheRead: usage.cache_read_input_tokens ?? 0,
      };
      return { content: message.content as Anthropic.ContentBlockParam[], stop: message.stop_reason, tokens };
    } catch (thrown) {
      return failureOf(timeout.aborted ? new Error('No answer within MODEL_TIMEOUT_SECONDS') : thrown);
    }
  }
}
