import type { Classifier } from '../classifier/classifier';
import { readCorpus, type Example } from '../classifier/corpus';
import { evaluate, type Evaluation } from '../classifier/evaluate';
import { trainModel, type TrainedModel } from '../classifier/train';
import { FLOW_ROUTES, type FlowRoute } from '../domain/request';
import { routeMail } from '../language/reading/read';
import type { Lessons } from './routing-labels';
import { wordingHash } from './text';

const HELD_OUT_SHARE = 0.2;
const FEWEST_HELD_OUT = 10;
const MOST_JUDGED = 2000;
const GENERAL_SAMPLE = 400;
const PRECISION_GOAL = 0.95;
/** Wrong labels agree with their own held-out part, but cost this much on ordinary messages. */
const MOST_GENERAL_LOSS = 0.05;
const LEAST_PRECISION = 0.6;
const FEWEST_CROSSED = 5;

export type Progress = (task: string, share: number) => void;

export interface Learning {
  model: TrainedModel;
  trainedOn: number;
  before: Evaluation;
  after: Evaluation;
  /** Why the new model must not be used, if it must not. */
  objection?: string;
}

/** Judges the whole router around this classifier, as tickets meet it. */
export function judgeRouter(
  classifier: Classifier,
  examples: Example[],
  onProgress: (share: number) => void,
): Promise<Evaluation> {
  return evaluate({ decide: (body) => routeMail({ body }, classifier) }, examples, { onProgress });
}

/** By wording, so that a message is held out of every run, and its near copies with it. */
const isHeldOut = (hash: string): boolean => parseInt(hash.slice(0, 8), 16) < HELD_OUT_SHARE * 2 ** 32;

function split(history: Example[], { corrections, sampled }: Lessons): { training: Example[]; heldOut: Example[] } {
  const corrected = corrections.map(({ text, routes }) => ({
    text,
    routes: routes.filter((route) => route !== 'agent'),
  }));
  // A correction comes last, so it overrules the export's label for the same message.
  const byWording = new Map([...history, ...corrected].map((example) => [wordingHash(example.text), example]));
  for (const hash of sampled) byWording.delete(hash);
  const part = (heldOut: boolean): Example[] =>
    [...byWording].flatMap(([hash, example]) => (isHeldOut(hash) === heldOut ? [example] : []));
  return { training: part(false), heldOut: part(true) };
}

const evenly = (examples: Example[], most: number): Example[] =>
  examples.filter((_, index) => index % Math.ceil(examples.length / most) === 0);

/** Labels that were mapped the wrong way round are easy to learn, but mostly name another flow than the router does. */
function mostlyCrossed({ confusion }: Evaluation): boolean {
  const sum = (count: (label: FlowRoute, chosen: FlowRoute) => number): number =>
    FLOW_ROUTES.flatMap((label) => FLOW_ROUTES.map((chosen) => count(label, chosen))).reduce((a, b) => a + b);
  const crossed = sum((label, chosen) => (label === chosen ? 0 : confusion[label][chosen]));
  return crossed >= FEWEST_CROSSED && crossed > sum((label, chosen) => confusion[label][chosen]) / 2;
}

function objectionTo(before: Evaluation, after: Evaluation, generalLoss: number): string | undefined {
  if (after.accuracy < before.accuracy) return 'it is less accurate on the held-out messages';
  if (after.precision < Math.min(before.precision, PRECISION_GOAL))
    return 'it sends more held-out messages to a wrong flow';
  if (after.precision < LEAST_PRECISION || generalLoss > MOST_GENERAL_LOSS || mostlyCrossed(before)) {
    return 'the labels contradict each other or what the routes mean. Check the label column and --map';
  }
  return undefined;
}

/** Trains on the shipped corpus and a shop's own messages, and compares the result with the model in use. */
export async function learn(
  current: Classifier,
  history: Example[],
  lessons: Lessons,
  { load, progress }: { load: (bytes: Uint8Array) => Classifier; progress: Progress },
): Promise<Learning> {
  const { training, heldOut } = split(history, lessons);
  if (heldOut.length < FEWEST_HELD_OUT || training.length === 0) {
    throw new Error(
      `There are ${training.length + heldOut.length} different labelled messages, of which ${heldOut.length} fall in the held-out fifth. ` +
        `Judging a model takes ${FEWEST_HELD_OUT} there, so bring about ${(2 * FEWEST_HELD_OUT) / HELD_OUT_SHARE} in all.`,
    );
  }
  const base = readCorpus();
  const model = trainModel(training, { base, onProgress: (share) => progress('Training', share) });
  const trained = load(model.bytes);

  const judged = evenly(heldOut, MOST_JUDGED);
  const general = evenly(base, GENERAL_SAMPLE);
  const before = await judgeRouter(current, judged, (share) => progress('Judging the model in use', share));
  const after = await judgeRouter(trained, judged, (share) => progress('Judging the new model', share));
  const onGeneral = async (classifier: Classifier, task: string): Promise<number> =>
    (await judgeRouter(classifier, general, (share) => progress(task, share))).accuracy;
  const generalLoss =
    (await onGeneral(current, 'Checking the model in use')) - (await onGeneral(trained, 'Checking the new model'));
  return { model, trainedOn: training.length, before, after, objection: objectionTo(before, after, generalLoss) };
}
