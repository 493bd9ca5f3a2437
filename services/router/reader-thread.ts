import { workerData } from 'node:worker_threads';
import { classifierFrom } from '../../libs/classifier/model';
import { answerWith } from '../../libs/platform/thread';
import { readTask, type ReadTask } from './read-task';

const classifier = classifierFrom(workerData as Uint8Array);

answerWith((task: ReadTask) => readTask(task, classifier));
