import { Body, Controller, Inject, Param, Query } from '@nestjs/common';
import { LessThan, type Repository } from 'typeorm';
import type { z } from 'zod';
import type { Store } from '../../../libs/connectors/store';
import {
  describeFault,
  policyChange,
  policyDraft,
  policyRollback,
  versionsQuery,
  type PolicyDraft,
  type PolicyFault,
  type PolicyInForce,
  type PolicyPreview,
  type PolicyVersions,
  type SavedPolicy,
} from '../../../libs/console-api/policy';
import { Database } from '../../../libs/platform/database';
import { KeyBearer, Operation } from '../../../libs/platform/http/operation';
import { Problem, Valid } from '../../../libs/platform/http/problem';
import type { Logger } from '../../../libs/platform/logger';
import type { Settings } from '../../../libs/platform/settings';
import { LOGGER, SETTINGS, STORE } from '../../../libs/platform/tokens';
import { PolicyRow } from '../../../libs/policy/entities';
import type { Bearer } from '../../../libs/policy/keys';
import { DEFAULTS, Policies } from '../../../libs/policy/policies';
import { readPolicyFile } from '../../../libs/policy/policy';
import { noSuch } from '../console/route';
import { POLICY_API } from '../policy-api';
import { DEFAULT_TEXT } from './default-text';
import { faultsIn } from './faults';

const PAGE = 20;

function refuseFaults(text: string): void {
  const errors = faultsIn(text).map((fault) => ({ field: 'text', message: describeFault(fault) }));
  if (errors.length > 0) throw new Problem(400, errors.map(({ message }) => message).join('; '), errors);
}

@Controller()
export class PolicyController {
  private readonly versions: Repository<PolicyRow>;
  /** Read at start, like the policy itself. */
  private readonly fileText?: string;
  private previewing = false;

  constructor(
    private readonly policies: Policies,
    private readonly database: Database,
    @Inject(STORE) private readonly store: Store,
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(SETTINGS) { POLICY_FILE }: Settings,
  ) {
    this.versions = database.orm.getRepository(PolicyRow);
    if (POLICY_FILE) this.fileText = readPolicyFile(POLICY_FILE);
  }

  @Operation(POLICY_API.readPolicy)
  async read(): Promise<PolicyInForce> {
    const savedVersion = await this.policies.savedVersion();
    const common = { savedVersion, values: { ...(await this.policies.since(savedVersion)) } };
    if (this.fileText !== undefined) return { source: 'file', text: this.fileText, ...common };
    return {
      source: savedVersion === DEFAULTS ? 'defaults' : 'saved',
      text: await this.textOf(savedVersion),
      ...common,
    };
  }

  @Operation(POLICY_API.savePolicy)
  async save(
    @KeyBearer() { name: author }: Bearer,
    @Body(new Valid(policyChange)) { basedOn, text, note }: z.output<typeof policyChange>,
  ): Promise<SavedPolicy> {
    if (this.fileText !== undefined)
      throw new Problem(409, 'POLICY_FILE is set and wins over every saved version. Edit that file and restart.');
    refuseFaults(text);
    const version = await this.policies.save(basedOn, { text, author, note });
    if (version === undefined)
      throw new Problem(409, `Version ${basedOn} is not the latest. Somebody may have saved another meanwhile.`);
    return { version };
  }

  @Operation(POLICY_API.rollBackPolicy)
  async rollBack(
    @KeyBearer() bearer: Bearer,
    @Body(new Valid(policyRollback)) { basedOn, to }: z.output<typeof policyRollback>,
  ): Promise<SavedPolicy> {
    const note = `Rolled back to ${to === DEFAULTS ? 'the defaults' : `version ${to}`}`;
    return this.save(bearer, { basedOn, text: await this.textOf(to), note });
  }

  @Operation(POLICY_API.checkPolicy)
  check(@Body(new Valid(policyDraft)) { text }: PolicyDraft): { faults: PolicyFault[] } {
    return { faults: faultsIn(text) };
  }

  @Operation(POLICY_API.previewPolicy)
  async preview(@Body(new Valid(policyDraft)) { text }: PolicyDraft): Promise<PolicyPreview> {
    refuseFaults(text);
    if (this.previewing) throw new Problem(429, 'Another preview is running. Try again in a moment.').retryAfter(5);
    this.previewing = true;
    try {
      const { policies, database, store, logger } = this;
      // It brings every flow with it, which the gateway needs for nothing else.
      const { preview } = await import('./preview');
      return await preview(await policies.inForce(), policies.parse(text, 'draft'), { database, store, logger });
    } finally {
      this.previewing = false;
    }
  }

  @Operation(POLICY_API.listPolicyVersions)
  async list(@Query(new Valid(versionsQuery)) { after }: z.output<typeof versionsQuery>): Promise<PolicyVersions> {
    const rows = await this.versions.find({
      select: { version: true, author: true, note: true, createdAt: true },
      where: after ? { version: LessThan(Number(after)) } : {},
      order: { version: 'DESC' },
      take: PAGE,
    });
    const oldest = rows.at(-1)?.version ?? DEFAULTS;
    return {
      items: rows.map(({ version, author, note, createdAt }) => ({
        version,
        author,
        note,
        createdAt: createdAt.toISOString(),
      })),
      next: oldest > 1 ? String(oldest) : undefined,
    };
  }

  @Operation(POLICY_API.readPolicyVersion)
  async version(@Param('id') id: string): Promise<PolicyDraft> {
    if (!/^\d{1,9}$/.test(id)) throw noSuch('version');
    return { text: await this.textOf(Number(id)) };
  }

  private async textOf(version: number): Promise<string> {
    if (version === DEFAULTS) return DEFAULT_TEXT;
    const row = await this.versions.findOneBy({ version });
    if (!row) throw noSuch('version');
    return row.text;
  }
}
