import { expect, test } from '@playwright/test';

test('QA-01 a short link leads to its target', async ({ request }) => {
  const code = await (await request.post('/links', { form: { to: '/somewhere' } })).text();
  const response = await request.get(`/${code}`, { maxRedirects: 0 });
  expect([response.status(), response.headers().location]).toEqual([302, '/somewhere']);
});
