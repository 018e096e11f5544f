import { expect, test } from 'vitest';
import { KIND_NAMES } from '../../kinds/index.ts';
import { readRun, STATE_VERSION } from './state.ts';

const stored = { id: 'r1', kind: KIND_NAMES[0], version: STATE_VERSION, tasks: [], decisions: [], jobs: [] };

test.for([
  ['run_newer', { version: STATE_VERSION + 1 }, 'r1'],
  ['unknown_kind', { kind: 'novel' }, 'novel'],
  ['run_damaged', {}, 'is missing'],
])('a stored run that cannot be read is refused as %s', ([code, fields, cause]) => {
  expect(() => readRun({ ...stored, ...fields })).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(cause) }),
  );
});
