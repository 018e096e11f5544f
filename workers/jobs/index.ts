import type { JobContext } from '../../lib/jobs/job-context.ts';
import { test } from '../../lib/kinds/build/jobs/test.ts';
import { fetchBaseline, measure } from '../../lib/kinds/design/jobs/measure.ts';
import { readPhase } from '../../lib/kinds/milestone/jobs/read-phase.ts';
import { tick } from '../../lib/kinds/milestone/jobs/tick.ts';
import { writeSections } from '../../lib/kinds/milestone/jobs/write-sections.ts';
import type { JobKind, JobResults } from '../../lib/rules/jobs.ts';
import { check } from './check.ts';
import { apply, close, report } from './finish.ts';
import { land } from './landing/land.ts';
import { prepare } from './prepare.ts';
import { restore } from './restore.ts';
import { readPlan, survey } from './survey.ts';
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
