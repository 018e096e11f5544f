import type { Message } from '../../../core/messages/message.ts';
import { ATTACHED, BRIEF } from '../../../core/rules/paths.ts';
import { planAnswers } from '../../../core/rules/plan-questions.ts';
import { isQuoteOf, parseBrief } from '../../../project/plans/brief.ts';
import { type Plan, type PlanFiles, parsePlan, planDoubts, textAt } from '../../../project/plans/plan.ts';
import { readPlanFiles } from '../../../project/plans/plan-files.ts';
import type { Flaws } from '../../../shared/jobs/flaws.ts';
import type { Work } from '../../../system/git/saved-work.ts';
import { ISOLATION, uncoveredFeatures } from '../coverage.ts';
import { buildSays } from '../messages/index.ts';
import { skeletonOf } from '../skeleton.ts';
import type { BuildContext, BuildRun } from '../state.ts';

const FACT_LINES = { hasPages: 'Pages', keepsData: 'Keeps data', hasAccounts: 'Accounts' };

/** All that the user has said in this run and before it. An attachment is quoted by its name. */
function wordsOfUser(run: BuildRun): string {
  const { followUp, corrections, attachments = [] } = run.own;
  return [
    run.description,
    ...(followUp?.requests ?? []),
    ...(corrections?.features ?? []),
    ...Object.values(corrections?.techStack ?? {}),
    ...attachments.map((name) => `${ATTACHED}/${name}`),
    ...planAnswers(run).flatMap(({ said, isOfUser }) => (isOfUser ? said : [])),
    ...run.decisions.map(({ answer }) => answer?.note),
    ...run.tasks.flatMap(({ notes }) => notes.all ?? []),
  ].join('\n');
}

function briefDoubts(run: BuildRun, files: PlanFiles, plan: Plan): Message[] {
  const read = parseBrief(textAt(files, BRIEF));
  if (!read) return [buildSays.noBrief({ path: BRIEF })];
  const [{ brief, strays, unstated }, words] = [read, wordsOfUser(run)];
  const lacksSkeleton = plan.scenarios.length > 0 && !run.own.followUp && !skeletonOf(plan);
  return [
    ...[...brief.asked, ...brief.ruledOut].flatMap(({ name, quote }) =>
      isQuoteOf(words, quote) ? [] : buildSays.notQuoted({ name }),
    ),
    ...strays.map((item) => buildSays.strayAsk({ item })),
    ...unstated.map((fact) => buildSays.factUnstated({ fact: FACT_LINES[fact] })),
    ...(lacksSkeleton ? [buildSays.noSkeleton] : []),
  ];
}

const aboutUncovered = (feature: string) =>
  feature === ISOLATION ? buildSays.noIsolationScenario : buildSays.uncoveredFeature({ feature });

/** A plan with a gap is better than none. The gap then rules out SUCCESS. */
export async function planFlaws({ run, pool }: BuildContext, { commit, changed }: Work): Promise<Flaws> {
  const files = await readPlanFiles(pool, commit);
  const { plan, problems } = parsePlan(files);
  const lost = (run.own.followUp?.scenarios ?? []).filter(({ id }) => !plan.scenarios.some((kept) => kept.id === id));
  return {
    problems: [...problems, ...lost.map(({ id }) => buildSays.earlierScenarioGone({ id }))],
    doubts: [
      ...(problems.length === 0 ? planDoubts(files, changed) : []),
      ...(run.phase === 'planning'
        ? [...briefDoubts(run, files, plan), ...uncoveredFeatures(run, plan).map(aboutUncovered)]
        : []),
    ],
  };
}
