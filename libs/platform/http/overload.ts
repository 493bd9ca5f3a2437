import { Transform } from 'node:stream';
import type { preParsingHookHandler } from 'fastify';
import { Problem } from './problem';

const KIB = 1024;
const SMALL_BODY = 64 * KIB;
/** What a request holds besides its body, so that many small ones count too. */
const REQUEST_BYTES = 8 * KIB;
const MOST_BYTES_IN_HAND = 32 * KIB * KIB;

/**
 * Refuses a body before reading it once too many bytes are in hand, so that memory stays flat. Large bodies have
 * their own allowance, or a few slow uploads would shut out every ticket.
 */
export function shedLoad(): preParsingHookHandler {
  const inHand = { small: 0, large: 0 };
  return ({ method, headers }, reply, body, done) => {
    if (method === 'GET') return done();
    let size: keyof typeof inHand = 'small';
    let held = 0;
    function letGo(): void {
      inHand[size] -= held;
      held = 0;
    }
    function hold(length: number): Problem | null {
      letGo();
      size = length > SMALL_BODY ? 'large' : 'small';
      if (inHand[size] > MOST_BYTES_IN_HAND) return new Problem(503, 'Too many requests are in hand. Try again.');
      held = Math.min(length, MOST_BYTES_IN_HAND) + REQUEST_BYTES;
      inHand[size] += held;
      return null;
    }
    reply.raw.on('close', letGo);
    const refusal = hold(Number(headers['content-length'] ?? 0));
    if (refusal || !headers['transfer-encoding']) return done(refusal);

    // A body of unannounced length is weighed as it comes. What follows the answer is dropped unread.
    let received = 0;
    const weighed = new Transform({
      transform: (chunk: Buffer, _, next) => next(hold((received += chunk.length)), chunk),
    });
    const drop = (): void => void body.unpipe(weighed).resume();
    weighed.on('error', drop);
    reply.raw.on('close', () => weighed.destroy(new Problem(400, 'The body was cut short.')));
    done(null, body.pipe(weighed));
  };
}
