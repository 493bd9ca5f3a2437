import { HANDOVER_REASONS } from '../../libs/domain/handover';
import type { Context } from '../../libs/flow/flow';
import { isInShadow } from '../../libs/policy/modes';
import { isOpen, isWaiting, type TrackedRequest } from './ticket-data';

/** A request stays in shadow once it has been there, and follows its flow into shadow at any step. */
export const isSilent = (
  { route, shadow }: Pick<TrackedRequest, 'route' | 'shadow'>,
  { policy, ticket }: Context,
): boolean => shadow === true || isInShadow(policy, route, ticket.platform);

/** Its flow went into shadow after it reported, and the next reply would still speak of it. */
export function wentIntoShadow(request: TrackedRequest, context: Context): boolean {
  const untold = request.notes.length > 0 && (request.status === 'resolved' || request.status === 'escalated');
  return !request.shadow && (untold || isWaiting(request)) && isSilent(request, context);
}

/**
 * The ticket's own words, such as a handover, are about its open requests, or else its past ones. With none at all,
 * as on a legal threat, they follow the agent's mode.
 */
export function isTicketSilent(requests: TrackedRequest[], context: Context): boolean {
  if (requests.length === 0) return isSilent({ route: 'agent' }, context);
  return (requests.some(isOpen) ? requests.filter(isOpen) : requests).every((request) => isSilent(request, context));
}

/** Where it would have been a write, the remark says so already. */
function wouldHave({ reason, remark }: TrackedRequest, reply: string): string | undefined {
  if (reason === 'shadow') return remark;
  const outcome = reason
    ? `Would have handed over: ${HANDOVER_REASONS[reason]}`
    : `Would have replied: ${JSON.stringify(reply.replace(/\s+/g, ' '))}`;
  return [outcome, remark].filter(Boolean).join(' ');
}

/** Nobody will answer a question that was never sent, so the request goes to a person, whatever it came to. */
export const endInShadow = (request: TrackedRequest, reply: string): Partial<TrackedRequest> => ({
  shadow: true,
  status: 'escalated',
  reason: 'shadow',
  remark: wouldHave(request, reply),
  notes: [{ kind: 'handed_over' }],
});
