import { z } from 'zod';
import { ROUTES, type Route } from '../domain/request';
import type { Policy } from './policy';

export const MODES = ['off', 'shadow', 'approve_all', 'automatic'] as const;
export type Mode = (typeof MODES)[number];

/** The platforms that are help desks we connect to ourselves. */
export const HELP_DESKS = ['zendesk', 'intercom', 'chatwoot'] as const;
export type HelpDeskName = (typeof HELP_DESKS)[number];

export const isHelpDesk = (platform: string): boolean => HELP_DESKS.some((name) => name === platform);

/** "Approve-all" is a way to write `approve_all`. */
const spelling = (written: unknown): unknown =>
  typeof written === 'string' ? written.toLowerCase().replace(/[- ]/g, '_') : written;

const mode = z.preprocess(spelling, z.enum(MODES)).default('automatic');

export const modesSchema = z
  .strictObject({
    tracking: mode,
    refund: mode,
    address: mode,
    cancel: mode,
    claim: mode,
    agent: mode,
    liveHelpDesks: z.array(z.enum(HELP_DESKS)).default([]),
  })
  .prefault({});

/** A help desk stays in shadow, whatever the flows' modes, until the policy calls it live. */
export const isShadowed = ({ modes }: Policy, platform: string): boolean =>
  isHelpDesk(platform) && !modes.liveHelpDesks.some((name) => name === platform);

export function modeOf(policy: Policy, route: Route, platform: string): Mode {
  const set = policy.modes[route];
  return set !== 'off' && isShadowed(policy, platform) ? 'shadow' : set;
}

const isLive = (set: Mode): boolean => set === 'automatic' || set === 'approve_all';

/** Whether this route must say nothing. One that is off tells of its handover only while some other is live. */
export function isInShadow(policy: Policy, route: Route, platform: string): boolean {
  const set = modeOf(policy, route, platform);
  return set === 'off' ? !ROUTES.some((other) => isLive(modeOf(policy, other, platform))) : set === 'shadow';
}
