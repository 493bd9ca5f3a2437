import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Body, Controller, Inject } from '@nestjs/common';
import type { z } from 'zod';
import { eraseCustomer, type Erasure } from '../../libs/data-care/erase';
import { recordAction } from '../../libs/people/staff-actions';
import { Database } from '../../libs/platform/database';
import { KeyBearer, Operation } from '../../libs/platform/http/operation';
import { Problem, Valid } from '../../libs/platform/http/problem';
import type { Settings } from '../../libs/platform/settings';
import { SETTINGS } from '../../libs/platform/tokens';
import type { Bearer } from '../../libs/policy/keys';
import { DATA_CARE_API, type localBackup } from './data-care-api';
import { customerPath } from './memory-api';

@Controller()
export class DataCareController {
  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Operation(DATA_CARE_API.eraseCustomer)
  async erase(
    @KeyBearer() { name }: Bearer,
    @Body(new Valid(customerPath)) { email }: z.output<typeof customerPath>,
  ): Promise<Erasure> {
    const outcome = await eraseCustomer(this.database, email, name, this.settings.RETRY_BASE_MS);
    if ('refusal' in outcome) throw new Problem(409, outcome.refusal);
    return outcome;
  }

  /** A backup holds customers' text and password hashes, so it goes to the database's own folder and never over the network. */
  @Operation(DATA_CARE_API.backUp)
  async backUp(@KeyBearer() { name: actor }: Bearer): Promise<z.output<typeof localBackup>> {
    const { DATABASE_URL, DATA_DIR } = this.settings;
    if (DATABASE_URL) throw new Problem(409, DATA_CARE_API.backUp.problems[409]);
    const { backUp } = await import('../../libs/data-care/backup');
    const file = `backup-${randomUUID()}.gz`;
    const tickets = await backUp(this.database.orm, join(DATA_DIR, file));
    await recordAction(this.database.orm.manager, { actor, action: 'backed_up' });
    return { file, tickets };
  }
}
