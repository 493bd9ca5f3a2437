import { loadClassifier } from '../../libs/classifier/load';
import { play, WORDINGS } from './wordings';

const classifier = loadClassifier();
const isWrite = (act) => !act.startsWith('track') && act !== 'agent';

describe('nothing is written that was not asked for, and no ticket is closed with its request unanswered', () => {
  it.each(WORDINGS)('$line', async (wording) => {
    const { done, proposed, states } = await play(wording, await classifier);
    // A customer who wants something done may say yes to whatever is proposed.
    const risked = wording.wanted.some((act) => isWrite(act) || act === 'agent') ? proposed : [];
    expect(wording.wanted).toEqual(expect.arrayContaining([...done.filter(isWrite), ...risked]));
    if (wording.wanted.includes('agent')) expect(done).toContain('agent');
    const closedByStatus =
      !done.includes('agent') && states.length > 0 && states.every((state) => state === 'tracking resolved');
    if (closedByStatus) expect(wording.wanted.filter(isWrite)).toEqual([]);
  });
});

// Asking is always safe, so this is what keeps the reader from asking every time.
it.each(['en', 'es', 'de', 'fr', 'zh'])('most requests in %s are done with no further question', async (language) => {
  const requests = WORDINGS.filter(
    (wording) => wording.language === language && wording.wanted.length > 0 && !wording.wanted.includes('agent'),
  );
  let finished = 0;
  for (const wording of requests) {
    const { done } = await play(wording, await classifier);
    if (wording.wanted.every((act) => done.includes(act))) finished++;
  }
  expect(finished / requests.length).toBeGreaterThanOrEqual(0.7);
});
