import type { Routing } from '../domain/reading';
import { FLOW_ROUTES, type FlowRoute } from '../domain/request';
import { detectLanguage } from '../language/detect';
import { memo } from '../platform/memo';
import type { Classifier, Evidence, Scores } from './classifier';
import { Encoder } from './encoder';
import { BUCKETS, featuresOf } from './features';
import { featureValues, HEADS, headSums, sigmoid } from './linear';
import { unpackModel } from './model-file';
import { hasWords } from './words';

/** The confidence that each route needs: more for those that write. */
export const THRESHOLDS: Record<FlowRoute, number> = {
  tracking: 0.6,
  refund: 0.65,
  address: 0.7,
  cancel: 0.7,
  claim: 0.65,
};
/** The reader asks about a message more than once. These are customers' words, so they are not kept for long. */
const RECENT_TEXTS = { most: 64, forMs: 1000 };
const SURELY_NONE = 0.08;
/** Joins the two stages' logits into an honest one; fitted on real messages, as docs/router-model.md describes. */
const BLEND = { encoder: 0.55, linear: 0.25, intercept: -0.4 };

const values = new Float32Array(BUCKETS);
const sharedEncoder = new Encoder();

/** A classifier with the linear stage in `bytes`, from `trainModel`, and the shipped encoder behind it. */
export function classifierFrom(bytes: Uint8Array, encoder: Pick<Encoder, 'logits'> = sharedEncoder): Classifier {
  const { table, slopes, intercepts, sureFrom, version: modelVersion } = unpackModel(bytes);

  const linearLogits = memo(RECENT_TEXTS, (text): readonly number[] => {
    const features = featuresOf(text);
    const sums = headSums(table, features, featureValues(table, features, values));
    return sums.map((sum, head) => sum * slopes[head]! + intercepts[head]!);
  });

  return {
    score(text: string): Scores {
      const logits = linearLogits(text);
      const scores = {} as Scores;
      HEADS.forEach((name, head) => (scores[name] = sigmoid(logits[head]!)));
      return scores;
    },

    async decide(text: string, { bearsOut }: Evidence = {}): Promise<Routing> {
      const linear = linearLogits(text).slice(0, FLOW_ROUTES.length);
      const top = Math.max(...linear);
      const best = sigmoid(top);
      const alone = { routes: routesOf(linear), tier: 'local', modelVersion };
      if (best <= SURELY_NONE || bearsOut?.(FLOW_ROUTES[linear.indexOf(top)]!)) return alone;

      const language = detectLanguage(text) ?? 'en';
      if (language === 'other' || !hasWords(text)) return { ...alone, routes: [{ route: 'agent', confidence: 1 }] };
      // The encoder knows only English.
      if (best >= sureFrom || language !== 'en') return alone;

      const second = await encoder.logits(text);
      const both = linear.map(
        (logit, route) => BLEND.encoder * second[route]! + BLEND.linear * logit + BLEND.intercept,
      );
      return { routes: routesOf(both), tier: 'local-encoder', modelVersion };
    },
  };
}

function routesOf(logits: number[]): Routing['routes'] {
  const sure = FLOW_ROUTES.map((route, index) => ({ route, confidence: sigmoid(logits[index]!) }))
    .filter(({ route, confidence }) => confidence >= THRESHOLDS[route])
    .sort((a, b) => b.confidence - a.confidence);
  return sure.length > 0 ? sure : [{ route: 'agent', confidence: 1 - sigmoid(Math.max(...logits)) }];
}
