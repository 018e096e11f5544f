import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { build, evidence, timeout } from '../support/stack-runs.ts';

test('a React, Spring Boot and PostgreSQL shop', { timeout }, async () => {
  const { zeus, run, report, retry, commands } = await build(
    'shop',
    '쇼핑몰 만들어줘. React+Spring Boot',
    ['상품', 'cart'],
    ['backend/src/main/java/shop/Product.java', 'product.price()', 'product.cost()'],
  );

  expect(retry.prompt).toMatch(/src\/main\/java\/shop\/Product.java:7: cannot find symbol[\s\S]*> 7 \| .*product.cost/);
  expect(retry.env.SPRING_DATASOURCE_URL).toMatch(/^jdbc:postgresql:\/\/127.0.0.1:/);
  expect(commands('server')).toEqual([
    expect.stringMatching(/^cd backend && java -jar /),
    'cd frontend && npm run dev',
  ]);
  expect(evidence(run)).toEqual({ 상품: 'proved', cart: 'proved' });
  expect((await zeus.api('GET', `/runs/${run.id}/artifacts/${run.tests.serverLog}`)).body).toMatch(
    /PgConnection[\s\S]*VITE/,
  );
  expect(report).toContain('It needs a PostgreSQL database');
  expect(readdirSync(tmpdir()).filter((name) => name.includes(run.id))).toEqual([]);
});
