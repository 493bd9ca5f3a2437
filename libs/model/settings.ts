import { z } from 'zod';
import { jsonIn } from '../platform/json-in';
import { key, number, webUrl, type Refuse } from '../platform/setting-kinds';
import type { Settings } from '../platform/settings';
import { LIST_PRICES, priceSchema } from './prices';

const CHEAP = 'claude-haiku-5-5';
const STRONG = 'claude-sonnet-5-6';
const PRICES_FORM = 'must be JSON such as {"my-model":{"input":1,"output":5,"cacheWrite":1.25,"cacheRead":0.1}}';

const MODELS = {
  MODEL_ROUTER: z.string().default(CHEAP),
  MODEL_AGENT: z.string().default(STRONG),
  MODEL_REVIEWER: z.string().default(STRONG),
  MODEL_NOTES: z.string().default(CHEAP),
  MODEL_FOLDING: z.string().default(STRONG),
};
export type ModelSetting = keyof typeof MODELS;
export const MODEL_ROLES = Object.keys(MODELS) as ModelSetting[];

const prices = z.string().transform((text, context) => {
  const given = z.record(z.string(), priceSchema).safeParse(jsonIn(text)).data;
  if (!given) context.addIssue({ code: 'custom', message: PRICES_FORM });
  return { ...LIST_PRICES, ...given };
});

export const MODEL_SETTINGS = {
  ANTHROPIC_API_KEY: key.optional(),
  ANTHROPIC_BASE_URL: webUrl.default('https://api.anthropic.com'),
  ...MODELS,
  MODEL_PRICES: prices.default(LIST_PRICES),
  MODEL_TIMEOUT_SECONDS: number.positive().max(3600).default(60),
  MODEL_CONCURRENCY: number.int().positive().default(16),
  AGENT_STEPS: number.int().positive().default(12),
  AGENT_TOKENS: number.int().positive().default(500_000),
  AGENT_SECONDS: number.positive().default(300),
  AGENT_TICKET_USD: number.nonnegative().max(1000).default(1),
  AGENT_DAILY_USD: number.nonnegative().default(25),
  KNOWLEDGE_DIR: z.string().optional(),
};

export function checkModelSettings(settings: Settings, refuse: Refuse): void {
  for (const name of MODEL_ROLES) {
    if (!Object.hasOwn(settings.MODEL_PRICES, settings[name]))
      refuse(name, `${settings[name]} has no known price. Add it to MODEL_PRICES`);
  }
}
