import type { Course } from '../../../rules/course.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, notePrepared, recordError } from '../../../rules/draft.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { CONFIG_FILE, DOCS, isIn } from '../../../rules/paths.ts';
import { score, takeBaseline, tally } from '../../../rules/phases/checks.ts';
import { parsing } from '../../../rules/phases/parsing.ts';
import { report, skipToReport } from '../../../rules/phases/report.ts';
import type { Phase } from '../../../rules/run.ts';
import { designSays } from '../messages/index.ts';
import { designOf, undoneCommits } from '../state.ts';
import { goBack } from './go-back.ts';
import { baselineFetched, implementation, measured, restored } from './menu.ts';

/** The rest of the precheck: the branch, then the page, which is the likelier to be wrong, then the checks. */
function planning(draft: Draft): void {
  goToStep(draft, 'precheck');
  addJob(draft, 'prepare');
}

function pageMeasured(draft: Draft, result: JobResults['measure']): void {
  if (draft.run.phase !== 'planning') return measured(draft, result);
  if (result.problem === null) {
    measured(draft, result);
    return addJob(draft, 'survey');
  }
  recordError(draft, 'PHASE_SKIP', result.problem);
  endPhase(draft, 'failed');
  skipToReport(draft, designSays.measuringFailed({ problem: result.problem }));
}

function surveyed(draft: Draft, { project }: JobResults['survey']): void {
  takeBaseline(draft, project);
  for (const iteration of designOf(draft.run).iterations) iteration.project = project;
  endPhase(draft, 'completed');
  beginPhase(draft, 'implementation');
}

/** The tests are the project's checks, and that the page opens. No rate is a condition. */
function testing(draft: Draft): void {
  const { run } = draft;
  const { iterations, current, isAccepted } = designOf(run);
  const [passed, total] = tally(run);
  const { rates, problem } = iterations[current] ?? {};
  run.tests.by = 'checks';
  score(draft, passed + (rates ? 1 : 0), total + 1);
  if (!rates) run.caveats.push(designSays.unmeasurable({ problem: problem ?? '' }));
  if (!isAccepted) run.caveats.push(designSays.notAccepted);
  endPhase(draft, 'completed');
  beginPhase(draft, 'report');
}

const phases: Record<Phase, (draft: Draft) => void> = { parsing, planning, implementation, testing, report };

export const course: Course = {
  makesProject: false,
  ownsPlan: false,
  startsApp: true,
  next: (draft) => phases[draft.run.phase](draft),

  done: {
    prepare(draft, prepared) {
      notePrepared(draft, prepared);
      addJob(draft, 'measure');
    },
    measure: pageMeasured,
    survey: surveyed,
    fetch_baseline: baselineFetched,
    restore: restored,
  },
  failed: { fetch_baseline: (draft, problem) => baselineFetched(draft, { problem }) },
  signals: { go_back: goBack },
  mayChange: (_run, _task, path) => !isIn(DOCS, path) && path !== CONFIG_FILE,
  isAccepted: (run) => designOf(run).isAccepted,
  undoneCommits: (run) => undoneCommits(designOf(run)),
};
