import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Mustache from 'mustache';
import type { Comparison } from '../browser/compare/comparison.ts';
import { newScenarios } from '../kinds/build/coverage.ts';
import { designView } from '../kinds/design/prompt-view.ts';
import { milestoneView, plannerTemplate } from '../kinds/milestone/prompt-view.ts';
import { PACKAGE_ROOT } from '../machine/installation.ts';
import { fenced } from '../messages/markdown.ts';
import { type PlanFiles, sectionText, textAt } from '../plans/plan.ts';
import { formatStack } from '../reports/wording.ts';
import { notesFor } from '../rules/notes.ts';
import { SCENARIOS, VERDICT_FILE } from '../rules/paths.ts';
import { plannedTasks, type Run, taskOf } from '../rules/run.ts';
import { brokeOff, type Failure, openSteps, sectionOf, type Task } from '../rules/task.ts';
import { judgingView } from './judging-view.ts';

/** The planner gets all of the request. The others get this much, and the path of the rest. */
const REQUEST_EXCERPT = 4000;
const LISTED_FILES = 60;
/** After a time-out or a crash, less is quoted and more is left for the agent to look up. */
const TRIMMED_EXCERPT = 1000;

export interface Surroundings {
  plan: PlanFiles;
  /** The project's files, without Zeus's documents. */
  files: string[];
  /** The task's work so far, which the worktree holds. */
  diff: string;
  /** Earlier work that the task starts without. */
  setAside: { ref: string; diff: string } | null;
  /** The files that have conflict markers. */
  conflicts: string[];
  /** The project's own documents, or the parts of them that concern the task. */
  documents: { name: string; text: string }[];
  /** The paths of the files that the agent is given. */
  attached: string[];
  /** For a new project's planner: what is installed. */
  toolchains: string[];
  hasDatabase: boolean;
  /** Whether the agent gives a verdict as its answer, and not in a file. */
  takesForm?: boolean;
  /** In a design run: how the page differs from its baseline. */
  comparison?: Comparison;
}

/** A kind of run has its own version of a prompt, or else uses the one that all share. */
function readTemplate({ kind }: Run, name: string): string {
  const own = join(PACKAGE_ROOT, 'lib/kinds', kind, 'prompts', `${name}.md`);
  const shared = join(PACKAGE_ROOT, 'lib/prompts/templates', `${name}.md`);
  return readFileSync(existsSync(own) ? own : shared, 'utf8');
}

function templateOf(run: Run, task: Task): string {
  const { purpose, role } = task;
  if (purpose === 'work' && role === 'planner' && run.milestone) return plannerTemplate(task);
  if (task.scenarios && purpose === 'judge_test') return 'judge_scenario';
  if (task.scenarios && purpose === 'work' && role === 'tester') return 'fix_specs';
  if (purpose === 'work') return role;
  return purpose === 'review' && role === 'planner' ? 'review_plan' : purpose;
}

/** What the task's history adds to a prompt. */
function situationOf(task: Task, { diff, setAside }: Surroundings) {
  const trimmed = task.cue === 'trimmed';
  const told = ({ kind, summary, detail }: Failure) => ({
    summary,
    detail: detail && fenced(trimmed ? detail.slice(-TRIMMED_EXCERPT) : detail),
    isReview: kind === 'finding',
  });
  const last = task.failures.at(-1);
  // An attempt that broke off has mended nothing, so what sent the work back before it still stands.
  const owed = task.failures.slice(task.counters.loopFrom).findLast((one) => !brokeOff(one));
  const failure = last && told(last);
  const complaint = task.complaints?.at(-1);
  const steps =
    task.purpose === 'work' && (task.attempts > 1 || task.cue !== 'new' || task.part || task.mayBeEmpty)
      ? openSteps(task)
      : [];
  return {
    failure,
    stillOwed: owed && owed !== last && told(owed),
    lastFailure: failure && `${failure.summary}\n\n${failure.detail}`,
    earlierConditions: task.failures.findLast(({ kind }) => kind === 'revision')?.detail,
    complaint: complaint && { text: fenced(complaint.text), wrote: complaint.wrote && fenced(complaint.wrote) },
    disputed: task.disputed && `${task.disputed.summary}\n\n${fenced(task.disputed.detail, 'diff')}`,
    repaired: task.scenarios?.join(', '),
    wasSplit: task.mayBeEmpty === 'split',
    stuck: task.cue === 'stuck',
    diff: fenced(diff, 'diff'),
    handover: diff && { said: !trimmed && task.said && fenced(task.said), diff: trimmed ? '' : fenced(diff, 'diff') },
    setAside: setAside && { ref: setAside.ref, diff: fenced(setAside.diff, 'diff') },
    steps: steps.map(({ text }) => `- [ ] ${text}`).join('\n'),
  };
}

/** The prompt for a new conversation, and the shorter one for a conversation that is resumed. */
export function buildPrompts(run: Run, task: Task, surroundings: Surroundings): { whole: string; resumed: string } {
  const { plan, files, conflicts, documents, comparison, attached, toolchains, hasDatabase } = surroundings;
  const template = (name: string) => readTemplate(run, name);
  const excerpt = task.role === 'planner' ? Infinity : task.cue === 'trimmed' ? TRIMMED_EXCERPT : REQUEST_EXCERPT;
  const unlanded = plannedTasks(run).filter(({ status }) => status !== 'completed');
  const view = {
    request: run.description.slice(0, excerpt),
    requestIsCut: run.description.length > excerpt,
    parse: { ...run.parse, stack: formatStack(run.parse.techStack), features: run.parse.features.join(', ') },
    corrected: run.corrections && !run.followUp,
    followUp: run.followUp && {
      requests: run.followUp.requests.map((request) => request.slice(0, TRIMMED_EXCERPT)),
      added: newScenarios(run)
        .map(({ id }) => id)
        .join(', '),
    },
    task,
    sectionKey: sectionOf(task),
    section: task.role === 'implementer' && !task.brief ? sectionText(plan, sectionOf(task)) : task.brief || task.title,
    scenarios: textAt(plan, SCENARIOS),
    hasScenarios: Boolean(run.plan?.scenarios.length),
    dependencies: task.dependsOn.map((key) => `${key} (${taskOf(run, key).title})`).join(', '),
    missing: unlanded.map(({ title }) => title).join('; '),
    checks: run.project.checks.map(({ command }) => `\`${command}\``).join(', '),
    isUnchecked: run.project.checks.length === 0,
    start: run.project.start,
    files:
      files.slice(0, LISTED_FILES).join(', ') +
      (files.length > LISTED_FILES ? ` and ${files.length - LISTED_FILES} more` : ''),
    conflicts: conflicts.join(', '),
    verdictFile: VERDICT_FILE,
    documents,
    attached: attached.map((path) => `\`${path}\``).join(', '),
    toolchains: toolchains.join(', ') || 'nothing',
    hasDatabase,
    takesForm: surroundings.takesForm,
    ...judgingView(run, task),
    ...situationOf(task, surroundings),
    ...(run.milestone && milestoneView(run)),
    design: run.design && comparison && designView(run.design, comparison),
  };
  const render = (name: string, changes = {}) =>
    Mustache.render(template(name), { ...view, ...changes }, template, { escape: String }).replace(/\n{3,}/g, '\n\n');
  const own = render(templateOf(run, task)).trimEnd();
  // A note that the turn is for stands in its prompt already.
  const userNotes = notesFor(run, task).filter((note) => !own.includes(`The user says:\n\n${note}`));
  const whole = userNotes.length > 0 ? `${own}\n\n${render('user-notes', { userNotes })}` : `${own}\n`;
  if (view.complaint)
    return {
      whole: `${whole.trimEnd()}\n\n${render('correction')}`,
      resumed: render('correction', { unsaid: task.purpose === 'work' && task.note }),
    };
  // A resumed conversation knows its own work, and has been told of the failure unless an attempt begins now.
  return {
    whole,
    resumed: render('resume', { handover: null, failure: task.cue === 'new' && view.failure }),
  };
}
