import type { Database } from '../platform/database';
import type { Settings } from '../platform/settings';
import { PolicyRow } from './entities';
import { loadPolicy, parsePolicy, type Policy } from './policy';

/** The version that stands for the defaults, before any policy is saved. */
export const DEFAULTS = 0;

const LATEST = { name: 'policy_version', text: 'SELECT policy_version AS version FROM controls WHERE only_row' };

const SAVE = {
  name: 'save_policy',
  text: `
    WITH next AS (
      UPDATE controls SET policy_version = $1 + 1 WHERE only_row AND policy_version = $1 RETURNING policy_version
    )
    INSERT INTO policies (version, text, author, note) SELECT policy_version, $2, $3, $4 FROM next RETURNING version`,
};

/** The policy in force: POLICY_FILE if it is set, else the latest one saved, else the defaults. */
export class Policies {
  /** The newest that this process has seen. Use `inForce` where a moment's lag matters. */
  latest: Policy;
  private loaded: { version: number; policy: Promise<Policy> };

  constructor(
    private readonly database: Database,
    private readonly settings: Pick<Settings, 'POLICY_FILE' | 'DAILY_PAYOUT_MULTIPLE'>,
    starting: Policy = loadPolicy(settings.POLICY_FILE, settings.DAILY_PAYOUT_MULTIPLE),
  ) {
    this.latest = starting;
    this.loaded = { version: DEFAULTS, policy: Promise.resolve(this.latest) };
  }

  async inForce(): Promise<Policy> {
    return this.since(await this.savedVersion());
  }

  async savedVersion(): Promise<number> {
    return (await this.database.run<{ version: number }>(LATEST))[0]!.version;
  }

  /** The policy in force, given that this version has been saved. */
  since(version: number): Promise<Policy> {
    if (this.settings.POLICY_FILE || version <= this.loaded.version) return this.loaded.policy;
    const before = this.loaded;
    this.loaded = { version, policy: this.read(version) };
    this.loaded.policy.then(
      (policy) => (this.latest = policy),
      () => (this.loaded = before),
    );
    return this.loaded.policy;
  }

  /** Throws with the cause if the text is no policy. */
  parse(text: string, version: string): Policy {
    return parsePolicy(text, version, this.settings.DAILY_PAYOUT_MULTIPLE);
  }

  /** Gives the new version, or nothing if somebody else has saved since `basedOn`. */
  async save(basedOn: number, draft: Pick<PolicyRow, 'text' | 'author' | 'note'>): Promise<number | undefined> {
    const { text, author, note } = draft;
    this.parse(text, 'draft');
    return (await this.database.run<{ version: number }>(SAVE, [basedOn, text, author, note]))[0]?.version;
  }

  private async read(version: number): Promise<Policy> {
    const { text } = await this.database.orm.getRepository(PolicyRow).findOneByOrFail({ version });
    return this.parse(text, String(version));
  }
}
