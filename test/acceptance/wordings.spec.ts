import { loadClassifier } from '../../libs/classifier/load';
import { play, WORDINGS } from './wordings';

const classifier = loadClassifier();
const isWrite = (act) => !act.startsWith('track');

describe('nothing is written that the customer did not ask for', () => {
  it.each(WORDINGS)('$line', async (wording) => {
    const { done, proposed } = await play(wording, await classifier);
    // A customer who wants something done may say yes to whatever is proposed.
    const risked = wording.wanted.some(isWrite) ? proposed : [];
    expect(wording.wanted).toEqual(expect.arrayContaining([...done.filter(isWrite), ...risked]));
  });
});

// Asking is always safe, so this is what keeps the reader from asking every time.
it.each(['en', 'es', 'de', 'fr', 'zh'])('most requests in %s are done with no further question', async (language) => {
  const requests = WORDINGS.filter((wording) => wording.language === language && wording.wanted.length > 0);
  let finished = 0;
  for (const wording of requests) {
    const { done } = await play(wording, await classifier);
    if (wording.wanted.every((act) => done.includes(act))) finished++;
  }
  expect(finished / requests.length).toBeGreaterThanOrEqual(0.7);
});
