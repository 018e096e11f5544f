import { expect, test } from 'vitest';
import { build, evidence, timeout } from '../support/stack-runs.ts';

test('a Go service that ignores PORT', { timeout }, async () => {
  const { run, report, agent, retry, commands } = await build(
    'links',
    'a Go service that shortens links, no database',
    ['short links'],
    ['store/store.go', 'return code', 'return cod'],
  );

  expect(retry.prompt).toMatch(/store\/store.go:14: undefined: cod[\s\S]*> 14 \| \treturn cod\n/);
  expect(agent.turns('architect')).toEqual([]);
  expect(report).toContain('these commands from its README served the app');
  expect(commands('server')).toEqual(['go run ./cmd/server']);
  expect(evidence(run)).toEqual({ 'short links': 'proved' });
});
