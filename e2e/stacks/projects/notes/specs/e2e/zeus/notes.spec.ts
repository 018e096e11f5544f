import { expect, test } from '@playwright/test';

test('QA-01 keeps a note, and refuses an empty one', async ({ request }) => {
  const add = (text) => request.post('/notes', { data: { text } });
  expect(await (await add('Milk\nand eggs')).json()).toMatchObject({ title: 'Milk' });
  expect((await add(' ')).status()).toBe(422);
});

test('QA-02 finds a note in any letter case', async ({ request }) => {
  await request.post('/notes', { data: { text: 'Call the bank' } });
  expect(await (await request.get('/notes?q=BANK')).json()).toMatchObject([{ title: 'Call the bank' }]);
});
