import { z } from 'zod';
import type { OperationSpec } from '../../libs/platform/http/operation';
import { problemSchema } from '../../libs/platform/http/problem';
import { API } from './api';

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

function describe(
  operationId: string,
  { path, summary, needs, query, body, rawBody, status, answer, problems }: OperationSpec,
): object {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries((query && jsonSchema(query, 'input').properties) ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));
  const refusals = {
    ...((body || query) && { 400: 'A field is wrong. `errors` names it.' }),
    401: 'The key is missing or not known.',
    403: 'The key may not do this.',
    ...problems,
    ...(body && { 413: 'The body is too large.' }),
    ...(needs.join() === 'write,Ticket' && { 429: 'The platform pushes too fast. See `Retry-After`.' }),
    503: 'It could not be completed, and is safe to send again. See `Retry-After`.',
  };
  const problem = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };
  const content = rawBody ? { [rawBody]: {} } : body && { 'application/json': { schema: jsonSchema(body, 'input') } };
  return {
    operationId,
    summary,
    parameters: [...inPath, ...inQuery],
    requestBody: content && { required: true, content },
    responses: {
      [status]: {
        description: 'Done.',
        content: answer && { 'application/json': { schema: jsonSchema(answer, 'output') } },
      },
      ...Object.fromEntries(
        Object.entries(refusals).map(([code, description]) => [code, { description, content: problem }]),
      ),
    },
  };
}

/** OpenAPI 3.1, from the same table and schemas that route and validate requests. */
export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, operation] of Object.entries<OperationSpec>(API)) {
    const path = operation.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(operationId, operation) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'ticket-triage', version: '1' },
    security: [{ key: [] }],
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      schemas: { Problem: jsonSchema(problemSchema, 'output') },
    },
  };
}
