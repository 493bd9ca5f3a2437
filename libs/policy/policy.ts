import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { markedEncoding } from '../exports/text-file';
import { templateOverridesSchema } from '../language/replies/compose';
import { minorDigits } from '../language/replies/format';
import { modesSchema } from './modes';

const days = z.int().nonnegative();
const positive = z.number().positive();
const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** Written in whole currency units, held in minor units. */
const smallLimits = z
  .record(z.string(), z.number().nonnegative())
  .transform((limits, context): Record<string, number> => {
    for (const code of Object.keys(limits).filter((name) => !CURRENCIES.has(name.toUpperCase()))) {
      context.addIssue({ code: 'custom', path: [code], message: 'is not an ISO 4217 currency code' });
    }
    return Object.fromEntries(
      Object.entries(limits)
        .filter(([code]) => CURRENCIES.has(code.toUpperCase()))
        .map(([code, limit]) => [code.toUpperCase(), Math.round(limit * 10 ** minorDigits(code.toUpperCase()))]),
    );
  });

export const policySchema = z.strictObject({
  timeZone: z.string().refine(isTimeZone, 'must be an IANA time zone such as Europe/Berlin').default('UTC'),
  limits: z
    .strictObject({
      small: smallLimits.prefault({ USD: 100, EUR: 100, GBP: 100, CNY: 700, JPY: 15_000 }),
      largeMultiple: z.number().min(1).default(5),
      dailyPayoutMultiple: z.number().nonnegative().default(100),
    })
    .prefault({}),
  days: z
    .strictObject({
      returns: days.default(30),
      claims: days.default(30),
      recentClaim: days.default(90),
      staleScan: z.int().positive().default(7),
      replacementUnderWay: days.default(2),
    })
    .prefault({}),
  modes: modesSchema,
  routing: z.strictObject({ sampleShare: z.number().min(0).max(1).default(0.02) }).prefault({}),
  deadlines: z
    .strictObject({
      workMinutes: positive.default(30),
      customerHours: positive.default(168),
      approvalHours: positive.default(72),
    })
    .prefault({}),
  replies: z
    .strictObject({
      perTicket: z.int().positive().default(10),
      perSenderPerHour: z.int().positive().default(30),
      signature: z.string().optional(),
      templates: templateOverridesSchema.optional(),
    })
    .prefault({}),
});

export interface Policy extends z.output<typeof policySchema> {
  /** Logged with every decision: `defaults`, a saved policy's number, or `file-` and the file's hash. */
  version: string;
}

export const HOUR_MS = 3_600_000;
export const workDeadline = (policy: Policy): number => policy.deadlines.workMinutes * 60_000;
export const approvalDeadline = (policy: Policy): number => policy.deadlines.approvalHours * HOUR_MS;

/** For what is costly to derive from a policy, since the policy can change between any two turns. */
export function perPolicy<Derived>(derive: (policy: Policy) => Derived): (policy: Policy) => Derived {
  const known = new WeakMap<Policy, Derived>();
  return (policy) => known.get(policy) ?? known.set(policy, derive(policy)).get(policy)!;
}

/** Commenting out a section's every line leaves its heading behind. */
function withoutEmptySections(written: unknown): unknown {
  if (typeof written !== 'object' || Array.isArray(written)) return written;
  return Object.fromEntries(Object.entries(written!).filter(([, section]) => section !== null));
}

/** To the parser a lone CR ends no line, so one opening comment would swallow the whole policy. */
export const asYaml = (text: string): string => text.replace(/\r\n?/g, '\n').replace(/(?<=:)\u00a0/g, ' ');

export function parsePolicy(text: string, version: string, dailyPayoutMultiple?: number): Policy {
  const written: unknown = parse(asYaml(text)) ?? {};
  const { data, error } = policySchema.safeParse(withoutEmptySections(written));
  if (error) throw new Error(z.prettifyError(error), { cause: error });
  data.limits.dailyPayoutMultiple = dailyPayoutMultiple ?? data.limits.dailyPayoutMultiple;
  return { ...data, version };
}

export function readPolicyFile(file: string): string {
  const bytes = readFileSync(file);
  return new TextDecoder(markedEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
}

export function loadPolicy(
  file: string | undefined,
  dailyPayoutMultiple?: number,
  setting: string = 'POLICY_FILE',
): Policy {
  if (!file) return parsePolicy('', 'defaults', dailyPayoutMultiple);
  try {
    const text = readPolicyFile(file);
    return parsePolicy(text, `file-${hash('sha256', text).slice(0, 12)}`, dailyPayoutMultiple);
  } catch (error) {
    throw new Error(`${setting} ${file} cannot be used:\n${(error as Error).message}`, { cause: error });
  }
}
