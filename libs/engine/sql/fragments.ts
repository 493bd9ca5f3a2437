import { BACKGROUND_TOPICS } from '../../domain/messages';

/** A message that is still in the outbox this long after it was sent is sent again. */
export const LEASE_MS = 10_000;
export const LEASE_END = `now() + interval '${LEASE_MS} milliseconds'`;

/** Of an outbox row: it is for a topic that runs no flow. */
export const IS_JOB = `topic IN ('${BACKGROUND_TOPICS.join("', '")}')`;

/** Of an outbox row: a flow has this still to do. */
export const IS_FLOW_WORK = `due_at IS NOT NULL AND NOT ${IS_JOB}`;

/** What an administrator can change at any moment, as `Controls`. */
export const CONTROLS = `(
  SELECT json_build_object('writesPaused', paused_at IS NOT NULL, 'policyVersion', policy_version)
  FROM controls WHERE only_row)`;

/** A parameter that the planner cannot see into. If it could, it would plan afresh for every small batch. */
export const unseen = (parameter: string, type: string): string => `(SELECT ${parameter}::${type})::${type}`;

export const TODAY = `(now() AT TIME ZONE 'UTC')::date`;
