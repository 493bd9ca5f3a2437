// The thread behind libs/classifier/encoder.ts. It is plain JavaScript, so that it runs from source and from dist alike.
import { on } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';

const { folder, maxTokens } = workerData;
const read = (name) => readFileSync(join(folder, name));
env.wasm.numThreads = 1;
const tokenizer = new Tokenizer(JSON.parse(read('encoder-tokenizer.json')), {});

// V8 optimises a function once it has used up a budget. Only the runtime's hottest loops gain by that, and its largest
// function takes 220 MB to optimise. So each starts with the most there is, and is charged little for a call: that
// charge is capped by the budget in force when the function first runs.
const setBudget = (bytes) => setFlagsFromString(`--wasm-tiering-budget=${bytes}`);
const [LARGEST_BUDGET, SMALL_BUDGET, USUAL_BUDGET] = [2_000_000_000, 8000, 1_800_000];

setBudget(LARGEST_BUDGET);
const session = await InferenceSession.create(read('encoder.onnx'), {
  externalData: [{ path: 'encoder.weights', data: read('encoder.weights') }],
});
setBudget(SMALL_BUDGET);
await logitsOf('');
setBudget(USUAL_BUDGET);

// One text at a time: 8-bit arithmetic scales by batch, so a text's neighbours would change its result.
for await (const [batch] of on(parentPort, 'message')) {
  for (const [number, text] of JSON.parse(batch)) parentPort.postMessage(JSON.stringify([[number, await logitsOf(text)]]));
}

async function logitsOf(text) {
  const { ids } = tokenizer.encode(text);
  const kept = [...ids.slice(0, -1).slice(0, maxTokens - 1), ids.at(-1)];
  const { logits } = await session.run({ tokens: new Tensor('int64', kept, [1, kept.length]) });
  return [...logits.data];
}
