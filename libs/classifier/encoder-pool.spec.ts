import { Encoder } from './encoder';
import { EncoderPool } from './encoder-pool';

const counting = () => ({ logits: jest.fn(async (text: string) => [text.length]) });
const wordings = (count: number) => Array.from({ length: count }, (_, index) => 'a'.repeat(index + 1));
const asked = (encoders) => encoders.map(({ logits }) => logits.mock.calls.length);

describe('a pool of encoders', () => {
  test('gives each text what the running router gets', async () => {
    const texts = ['Nothing has come', 'Order 12 is in pieces', 'Order 345 is in pieces', 'Call it off', 'Hello?'];
    const [live, pool] = [new Encoder(), new EncoderPool()];
    const expected = await Promise.all(texts.map((text) => live.logits(text)));
    expect(await Promise.all(texts.map((text) => pool.logits(text)))).toEqual(expected);
    expect(await Promise.all(texts.map((text) => pool.logits(text)))).toEqual(expected);
  });

  test('shares out texts that come together, once there have been many', async () => {
    const encoders = [counting(), counting()];
    const pool = new EncoderPool(encoders);
    await Promise.all(wordings(200).map((text) => pool.logits(text)));
    expect(asked(encoders)).toEqual([200, 0]);
    await Promise.all(wordings(300).map((text) => pool.logits(text)));
    expect(asked(encoders)).toEqual([250, 50]);
  });

  test('keeps to one thread for one text at a time, and reads a wording once', async () => {
    const encoders = [counting(), counting()];
    const pool = new EncoderPool(encoders);
    for (const text of [...wordings(300), 'About 7001', 'About 7002']) await pool.logits(text);
    expect(asked(encoders)).toEqual([301, 0]);
  });
});
