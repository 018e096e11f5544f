import { expect, test } from 'vitest';
import { measurePages } from '../../bench/pages/measure.ts';

test('each app of the benchmark shows its one flaw, and its twin none', { timeout: 600_000 }, async () => {
  const { rows } = await measurePages();

  expect(rows.length).toBeGreaterThanOrEqual(20);
  expect(rows).toEqual(rows.map(({ name, kind }) => ({ name, kind, found: [kind], inTwin: [] })));
});
