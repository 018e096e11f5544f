import { defineConfig } from 'vitest/config';
import { LongestFirst } from './e2e/support/longest-first.ts';
import { SHORT_LIVED } from './e2e/support/short-lived.ts';

const AFTER_FILE = 'e2e/support/after-file.ts';
const timeout = Number(process.env.ZEUS_TEST_PATIENCE_MS ?? 240_000);
/** Limits that only catch a hang. Nothing is tested by how long it takes. */
const slow = { testTimeout: 400_000, hookTimeout: 400_000, expect: { poll: { timeout, interval: 400 } } };
const project = (name: string, places: string[], own = {}) => ({
  test: {
    name,
    include: places.map((place) => (place.endsWith('.ts') ? place : `${place}/**/*.test.ts`)),
    exclude: ['**/node_modules/**'],
    execArgv: SHORT_LIVED,
    setupFiles: ['e2e/support/clean-process.ts', AFTER_FILE],
    server: { deps: { external: [/\/dist\//] } },
    ...slow,
    ...own,
  },
});

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: 'e2e/support/global-setup.ts',
    maxWorkers: 4,
    sequence: { sequencer: LongestFirst },
    projects: [
      project('unit', ['lib', 'workers', 'components'], { isolate: false, execArgv: [], setupFiles: AFTER_FILE }),
      project('engine', ['e2e/engine']),
      project('manual', ['e2e/manual']),
      project('faults', ['e2e/faults']),
      project('milestone', ['e2e/milestone']),
      project('repositories', ['e2e/repositories']),
      project('change', ['e2e/change', 'e2e/verify', 'e2e/forges']),
      project('workflows', ['e2e/workflows']),
      project('product', ['e2e/product']),
      // Of the engine's tests, those that turn on the database: its queries, its notices and its clock.
      project('postgres', ['e2e/postgres', 'e2e/engine/{api,control}.test.ts', 'e2e/faults/spend.test.ts'], {
        env: { ZEUS_TEST_ON: 'postgres' },
      }),
      project('fleet', ['e2e/fleet', 'e2e/chaos']),
      project('released', ['e2e/released']),
      ...(mode === 'record' ? [project('record', ['e2e/released/record.ts'])] : []),
      ...(mode === 'pictures' ? [project('pictures', ['e2e/manual/pictures.ts'])] : []),
      project('containment', ['e2e/containment']),
      project('agents', ['e2e/agents']),
      // Comparing pixels is the one work here that optimised code pays for.
      project('design', ['e2e/design'], { execArgv: [] }),
      project('dashboard', ['e2e/dashboard']),
      project('evidence', ['e2e/evidence']),
      project('untidy', ['e2e/untidy']),
      project('stacks', ['e2e/stacks']),
      project('managers', ['e2e/managers']),
      project('package', ['e2e/package']),
    ],
  },
}));
