import { resolve } from 'node:path';
import { z } from 'zod';
import { checkHelpDeskSettings, HELP_DESK_SETTINGS } from '../connectors/help-desk-settings';
import { checkStoreSettings, STORE_SETTINGS } from '../connectors/store-settings';
import { FLOW_NAMES } from '../domain/messages';
import { checkModelSettings, MODEL_SETTINGS } from '../model/settings';
import { checkSignInSettings, SIGN_IN_SETTINGS } from '../people/settings';
import { checkKafkaSettings, KAFKA_SETTINGS } from '../transport/kafka-settings';
import { key, list, number, webUrl, type Refuse } from './setting-kinds';

export const SERVICE_NAMES = ['gateway', ...FLOW_NAMES, 'dispatcher'] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

const SHORTEST_PUBLIC_KEY = 16;

const isLoopback = (host: string): boolean => /^(127\.[\d.]+|::1|localhost)$/.test(host);

// The host may be left out for a socket's folder. An @ after it belongs to a password that was cut short.
const isWholeUrl = (url: string): boolean => URL.canParse(url.replace('@/', '@host/')) && !/#.*@/.test(url);

const variables = z.object({
  SERVICES: list.pipe(z.array(z.enum(SERVICE_NAMES)).min(1)).default([...SERVICE_NAMES]),
  HOST: z.string().default('127.0.0.1'),
  PORT: number.int().min(0).max(65_535).default(3000),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres:// or postgresql://')
    .refine(isWholeUrl, 'is not a URL. Percent-encode any of # / ? @ in the password')
    .optional(),
  DATA_DIR: z
    .string()
    .default('.data')
    .transform((folder) => resolve(folder)),
  ...KAFKA_SETTINGS,
  PUBLIC_URL: webUrl
    .refine((url) => /^\w+:\/\/[^/?#]+\/?$/.test(url), 'must have no path: give the gateway a host name of its own')
    .optional(),
  REPLY_URL: webUrl.optional(),
  REPLY_SECRET: z
    .string()
    .regex(/^whsec_[A-Za-z0-9+/]+={0,2}$/, 'must be whsec_ followed by base64')
    .optional(),
  INGEST_KEY: key.optional(),
  ADMIN_KEY: key.optional(),
  METRICS_KEY: key.optional(),
  POLICY_FILE: z.string().optional(),
  DAILY_PAYOUT_MULTIPLE: number.nonnegative().optional(),
  RETENTION_DAYS: number.int().min(1).max(36_500).optional(),
  PUSHES_PER_SECOND: number.int().positive().default(10_000),
  READER_THREADS: number.int().nonnegative().max(64).default(1),
  RETRY_BASE_MS: number.positive().default(250),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  ...STORE_SETTINGS,
  ...HELP_DESK_SETTINGS,
  ...MODEL_SETTINGS,
  ...SIGN_IN_SETTINGS,
});

export type Settings = z.output<typeof variables>;
export const SETTING_NAMES = Object.keys(variables.shape);

const schema = variables.superRefine((settings, context) => {
  const refuse: Refuse = (name, message) => context.addIssue({ code: 'custom', path: [name], message });
  if (SERVICE_NAMES.some((name) => !settings.SERVICES.includes(name))) {
    if (!settings.KAFKA_BROKERS) refuse('KAFKA_BROKERS', 'is needed when SERVICES leaves services to other processes');
    if (!settings.DATABASE_URL) refuse('DATABASE_URL', 'is needed when SERVICES leaves services to other processes');
  }
  // A secret is asked only of the services that use it, so that the rest can be shared by all.
  const runs = (...names: readonly ServiceName[]): boolean => names.some((name) => settings.SERVICES.includes(name));
  if (runs('dispatcher') && settings.REPLY_URL && !settings.REPLY_SECRET)
    refuse('REPLY_SECRET', 'is needed to sign what goes to REPLY_URL');
  checkKafkaSettings(settings, refuse);
  checkModelSettings(settings, refuse);
  if (runs('gateway', ...FLOW_NAMES)) checkStoreSettings(settings, refuse);
  if (runs('gateway', 'dispatcher')) checkHelpDeskSettings(settings, refuse);
  if (runs('gateway')) checkSignInSettings(settings, refuse);
  if (settings.INGEST_KEY && settings.INGEST_KEY === settings.ADMIN_KEY) {
    refuse('ADMIN_KEY', 'must differ from INGEST_KEY, or the platform could approve');
  }
  if (settings.METRICS_KEY && [settings.INGEST_KEY, settings.ADMIN_KEY].includes(settings.METRICS_KEY)) {
    refuse('METRICS_KEY', 'must differ from INGEST_KEY and ADMIN_KEY');
  }
  for (const name of isLoopback(settings.HOST) ? [] : (['INGEST_KEY', 'ADMIN_KEY', 'METRICS_KEY'] as const)) {
    if ((settings[name]?.length ?? Infinity) < SHORTEST_PUBLIC_KEY) {
      refuse(name, `must have at least ${SHORTEST_PUBLIC_KEY} characters when HOST is not loopback`);
    }
  }
});

export function readSettings(environment: Record<string, string | undefined>): Settings {
  // Compose and Kubernetes pass an unset variable as an empty one.
  const set = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = schema.safeParse(Object.fromEntries(set));
  if (parsed.success) return parsed.data;
  throw new Error(parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'));
}
