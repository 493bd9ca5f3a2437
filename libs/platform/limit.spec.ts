import { limitTo } from './limit';

test('a job that throws, even before it has a promise, fails alone and frees its place', async () => {
  const limit = limitTo(1);
  const broken = () => {
    throw new Error('broken');
  };
  const results = await Promise.allSettled([limit(async () => 'first'), limit(broken), limit(async () => 'last')]);
  expect(results).toMatchObject([{ value: 'first' }, { reason: { message: 'broken' } }, { value: 'last' }]);
});
