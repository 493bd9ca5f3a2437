import { CSRF_HEADER } from '../../dist/libs/console-api/people.js';
import { CONSOLE } from '../../dist/libs/console-api/routes.js';
import { API } from '../../dist/services/gateway/api.js';

export const ROUTES = {
  ...Object.fromEntries(Object.entries(API).map(([name, route]) => [`api.${name}`, route])),
  ...Object.fromEntries(Object.entries(CONSOLE).map(([name, route]) => [`console.${name}`, route])),
  ...Object.fromEntries(['/healthz', '/readyz', '/metrics', '/openapi.json'].map((path) => [path, { path }])),
};

/** Calls routes by name: the console's with the latest session, and the others with the administrator's key. */
export class Caller {
  constructor(url, key) {
    Object.assign(this, { url, key });
  }

  async call(name, { id, query = {}, body } = {}) {
    const { method, path, rawBody } = ROUTES[name];
    const headers = name.startsWith('console.')
      ? { cookie: this.cookie, [CSRF_HEADER]: this.signedIn?.csrfToken }
      : { authorization: `Bearer ${this.key}` };
    if (body) headers['content-type'] = rawBody ?? 'application/json';
    const address = `${this.url}${path.replace(/:\w+/, id)}?${new URLSearchParams(query)}`;
    const response = await fetch(address, {
      method,
      headers,
      ...(body && { body: rawBody ? body : JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${name} answered ${response.status}: ${await response.text()}`);
    this.cookie = response.headers.get('set-cookie')?.split(';')[0] ?? this.cookie;

    const type = response.headers.get('content-type') ?? '';
    if (type.includes('event-stream')) {
      for await (const chunk of response.body) if (Buffer.from(chunk).includes('data:')) return undefined;
    }
    if (!type.includes('json')) return response.text();
    const answer = await response.json();
    this.signedIn = answer.signedIn ?? this.signedIn;
    return answer;
  }
}
