import { readFileSync } from 'node:fs';
import { packagePath } from '../platform/package-path';
import type { Classifier } from './classifier';
import type { Encoder } from './encoder';
import { classifierFrom } from './model';

/** The model that ships with the package. */
export const shippedModel = (): Uint8Array => readFileSync(packagePath('models', 'router.bin'));

export function loadClassifier(encoder?: Pick<Encoder, 'logits'>): Classifier {
  return classifierFrom(shippedModel(), encoder);
}
