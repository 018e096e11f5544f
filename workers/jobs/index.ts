import type { JobKind, JobResults } from '../../lib/rules/jobs.ts';
import type { JobContext } from '../job-context.ts';
import { check } from './check.ts';
import { fetchBaseline, measure } from './design/measure.ts';
import { apply, close, report } from './finish.ts';
import { land } from './landing/land.ts';
import { readPhase } from './milestone/read-phase.ts';
import { tick } from './milestone/tick.ts';
import { writeSections } from './milestone/write-sections.ts';
import { prepare } from './prepare.ts';
import { restore } from './restore.ts';
import { readPlan, survey } from './survey.ts';
import { test } from './test.ts';
import { turn } from './turn.ts';

export const handlers: { [K in JobKind]: (context: JobContext) => Promise<JobResults[K]> } = {
  turn,
  check,
  land,
  prepare,
  read_plan: readPlan,
  survey,
  test,
  apply,
  report,
  close,
  read_phase: readPhase,
  write_sections: writeSections,
  tick,
  measure,
  fetch_baseline: fetchBaseline,
  restore,
};
