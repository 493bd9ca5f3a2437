import { APIError, type Anthropic } from '@anthropic-ai/sdk';
import { openClient } from '../model/messages-api';
import { MODEL_ROLES, type ModelSetting } from '../model/settings';
import { causeOf } from '../platform/backoff';
import type { Settings } from '../platform/settings';
import { fault, ok, warning, type Finding } from './finding';

const PATIENCE_MS = 10_000;

const statusOf = (error: unknown): number | undefined => (error instanceof APIError ? error.status : undefined);

/** Looking a model up is free, where a message would be billed. */
async function checkRole(client: Anthropic, role: ModelSetting, model: string): Promise<Finding[]> {
  try {
    await client.models.retrieve(model);
    return [];
  } catch (error) {
    if (statusOf(error) !== 404) throw error;
    const isAnthropic = new URL(client.baseURL).hostname === 'api.anthropic.com';
    // Another server may take messages and have no way to look a model up.
    return [
      (isAnthropic ? fault : warning)(`The server does not list ${model}.`, `Set ${role} to a model that it has.`),
    ];
  }
}

export async function checkModel(settings: Settings): Promise<Finding[]> {
  if (!settings.ANTHROPIC_API_KEY) return [ok('No ANTHROPIC_API_KEY is set, so what is ambiguous goes to a person.')];
  const client = openClient(settings, PATIENCE_MS);
  try {
    const findings = (await Promise.all(MODEL_ROLES.map((role) => checkRole(client, role, settings[role])))).flat();
    return findings.length > 0 ? findings : [ok('The key is accepted, and every configured model exists.')];
  } catch (error) {
    const isRefused = [401, 403].includes(statusOf(error) ?? 0);
    const mend = isRefused ? 'Set ANTHROPIC_API_KEY to a current key.' : 'Check ANTHROPIC_BASE_URL and the network.';
    return [fault(causeOf(error), mend)];
  }
}
