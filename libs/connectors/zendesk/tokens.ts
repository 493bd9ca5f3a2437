import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Database } from '../../platform/database';
import type { Settings } from '../../platform/settings';
import { HelpDeskRefusal, refusedWith, type HelpDeskApi } from '../help-desk-api';
import { Seal } from './seal';

const ACCESS_SECONDS = 3600;
/** The longest that Zendesk grants is 90 days. */
const REFRESH_SECONDS = 89 * 86_400;

const granted = z.object({ access_token: z.string(), refresh_token: z.string() });
type Granted = z.output<typeof granted>;

const STORED = { name: 'zendesk_token', text: 'SELECT access_token FROM zendesk_tokens WHERE origin = $1' };

// Gives a row only to the one process that may spend the refresh token.
const CLAIM = {
  name: 'claim_zendesk_refresh',
  text: `
    INSERT INTO zendesk_tokens AS t (origin, refresh_token, claimed_until) VALUES ($1, $2, now() + interval '1 minute')
    ON CONFLICT (origin) DO UPDATE SET claimed_until = excluded.claimed_until
    WHERE t.claimed_until <= now() AND t.access_token IS NOT DISTINCT FROM $3
    RETURNING refresh_token`,
};

const RELEASE = {
  name: 'release_zendesk_refresh',
  text: `
    UPDATE zendesk_tokens SET claimed_until = now(), access_token = coalesce($2, access_token),
      refresh_token = coalesce($3, refresh_token)
    WHERE origin = $1`,
};

/** A refresh voids both earlier tokens, so all processes share the latest pair through the database. */
export class ZendeskTokens {
  /** Names the chain of tokens that began with the configured one. Configuring another begins a new chain. */
  private readonly origin: string;
  private readonly seal: Seal;
  private current?: string;
  private renewal?: Promise<string>;
  /** Granted while the database was away. It is the only pair that still works. */
  private unsaved?: Granted;

  constructor(
    private readonly api: HelpDeskApi,
    private readonly settings: Settings,
    private readonly database: Pick<Database, 'run'>,
  ) {
    this.origin = hash('sha256', settings.ZENDESK_REFRESH_TOKEN!);
    this.seal = new Seal(settings.ZENDESK_REFRESH_TOKEN!);
  }

  /** Makes the call, and once more with a newer token if Zendesk turns this one down. */
  async authorise<Answer>(call: (token: string) => Promise<Answer>): Promise<Answer> {
    const token = this.current ?? (await this.replace(undefined));
    try {
      return await call(token);
    } catch (error) {
      if (!refusedWith(error, 401)) throw error;
      return call(await this.replace(token));
    }
  }

  private replace(stale: string | undefined): Promise<string> {
    return (this.renewal ??= this.renew(stale)
      .then((token) => (this.current = token))
      .finally(() => (this.renewal = undefined)));
  }

  private async renew(stale: string | undefined): Promise<string> {
    const { database, origin, seal } = this;
    if (this.unsaved) return this.save(this.unsaved);
    const [stored] = await database.run<{ access_token: string | null }>(STORED, [origin]);
    const latest = stored?.access_token && seal.open(stored.access_token);
    if (latest && latest !== stale) return latest;

    const [claim] = await database.run<{ refresh_token: string }>(CLAIM, [
      origin,
      seal.close(this.settings.ZENDESK_REFRESH_TOKEN!),
      stored?.access_token,
    ]);
    // Another process is refreshing. The caller's retry will find its token.
    if (!claim) throw new HelpDeskRefusal('Zendesk', 401);
    try {
      this.unsaved = await this.refresh(seal.open(claim.refresh_token));
    } catch (error) {
      await database.run(RELEASE, [origin, null, null]);
      throw refusedWith(error, 400, 401) ? new HelpDeskRefusal('Zendesk, given the refresh token,', 401) : error;
    }
    return this.save(this.unsaved);
  }

  private refresh(token: string): Promise<Granted> {
    return this.api.call('POST /oauth/tokens', granted, {
      grant_type: 'refresh_token',
      refresh_token: token,
      client_id: this.settings.ZENDESK_CLIENT_ID,
      client_secret: this.settings.ZENDESK_CLIENT_SECRET,
      expires_in: ACCESS_SECONDS,
      refresh_token_expires_in: REFRESH_SECONDS,
    });
  }

  private async save({ access_token, refresh_token }: Granted): Promise<string> {
    await this.database.run(RELEASE, [this.origin, this.seal.close(access_token), this.seal.close(refresh_token)]);
    this.unsaved = undefined;
    return access_token;
  }
}
