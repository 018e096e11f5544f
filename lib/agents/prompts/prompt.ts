import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Mustache from 'mustache';
import { english, inWords } from '../../core/messages/index.ts';
import { code, document, fenced } from '../../core/messages/markdown.ts';
import { checkCommands } from '../../core/rules/checks.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { aboutLeftOut } from '../../core/rules/left-out.ts';
import { notesFor } from '../../core/rules/notes.ts';
import { accessWith, mayShowPages } from '../../core/rules/pages.ts';
import { SCENARIOS, VERDICT_FILE } from '../../core/rules/paths.ts';
import { PROPOSAL } from '../../core/rules/phases/readiness.ts';
import { makesPlan, rowOf } from '../../core/rules/roles.ts';
import { plannedTasks, taskOf } from '../../core/rules/run.ts';
import type { Failure } from '../../core/rules/state/attempt.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { askedKey, brokeOff, openSteps, sectionOf } from '../../core/rules/task.ts';
import { mayBeEmpty, needsProof, partOf, specAs } from '../../core/rules/variants.ts';
import type { Parse } from '../../project/descriptions/schema.ts';
import { type PlanFiles, sectionText, textAt } from '../../project/plans/plan.ts';
import { PACKAGE_ROOT } from '../../system/machine/installation.ts';
import { judgingView } from './judging-view.ts';

/** The planner gets all of the request. The others get this much, and the path of the rest. */
const REQUEST_EXCERPT = 4000;
const LISTED_FILES = 60;
/** After a time-out or a crash, less is quoted and more is left for the agent to look up. */
export const TRIMMED_EXCERPT = 1000;

/** What a kind of run gives the agent of one of its tasks. */
export interface PromptParts {
  /** Files for its worktree, by path. */
  attachments?: Record<string, Buffer>;
  /** The project's own documents, or the parts of them that concern the task. */
  documents?: { name: string; text: string }[];
  /** The task's section, where the branch does not hold it. */
  section?: string;
  /** In place of the template of the turn's role or purpose. */
  template?: string;
  /** For the starter, which works from this and reads no prompt. */
  parse?: Parse;
  /** Further values for the templates. */
  view?: object;
}

export interface PromptInputs extends PromptParts {
  plan: PlanFiles;
  /** The project's files, without Zeus's documents. */
  files: string[];
  /** The task's work so far, which the worktree holds. */
  diff: string;
  /** Earlier work that the task starts without. */
  setAside: { ref: string; diff: string } | null;
  /** The files that have conflict markers. */
  conflicts: string[];
  hasDatabase: boolean;
  /** The other servers that are up for the turn. */
  services?: string;
  lessons?: string[];
  /** Whether the agent gives a verdict as its answer, and not in a file. */
  takesForm?: boolean;
}

/** A kind of run has its own version of a prompt, or else uses the one that all share. */
function readTemplate({ kind }: Run, name: string): string {
  const own = join(PACKAGE_ROOT, 'lib/kinds', kind, 'prompts', `${name}.md`);
  const shared = join(PACKAGE_ROOT, 'lib/agents/prompts/templates', `${name}.md`);
  return readFileSync(existsSync(own) ? own : shared, 'utf8');
}

function templateOf(task: Task): string {
  const {
    turn: { purpose },
  } = task;
  if (purpose === 'work') return rowOf(task).prompt ?? purpose;
  return purpose === 'review' && makesPlan(task) ? 'review_plan' : purpose;
}

/** What the task's history adds to a prompt. */
function situationOf(task: Task, { diff, setAside }: PromptInputs) {
  const trimmed = task.turn.cue === 'trimmed';
  const told = ({ kind, summary, detail }: Failure) => ({
    summary: english(summary),
    detail: detail && fenced(english(detail).slice(trimmed ? -TRIMMED_EXCERPT : 0)),
    isReview: kind === 'finding',
    isUnproved: kind === 'unproved',
    isOfPages: kind === 'pages',
  });
  const last = task.failures.at(-1);
  // An attempt that broke off has mended nothing, so what sent the work back before it still stands.
  const unmended = task.failures.slice(task.counters.loopFrom).findLast((one) => !brokeOff(one));
  const failure = last && told(last);
  const complaint = task.turn.complaints?.at(-1);
  const steps =
    task.turn.purpose === 'work' &&
    (task.attempt.number > 1 || task.turn.cue !== 'new' || partOf(task) || mayBeEmpty(task))
      ? openSteps(task)
      : [];
  return {
    failure,
    earlierFailure: unmended && unmended !== last && told(unmended),
    lastFailure: failure && `${failure.summary}\n\n${failure.detail}`,
    earlierConditions: task.failures.findLast(({ kind }) => kind === 'revision')?.detail,
    complaint: complaint && {
      text: fenced(english(complaint.text)),
      wrote: complaint.wrote && fenced(complaint.wrote),
    },
    disputed:
      task.testGuard.disputed &&
      `${english(task.testGuard.disputed.summary)}\n\n${fenced(english(task.testGuard.disputed.detail), 'diff')}`,
    repaired: specAs(task, 'repair')?.scenarios.join(', '),
    wasSplit: specAs(task, 'code')?.mayBeEmpty === 'split',
    leftOut: (last ? (task.attempt.leftOut ?? []) : []).map(aboutLeftOut),
    stuck: task.turn.cue === 'stuck',
    diff: fenced(diff, 'diff'),
    handover: diff && {
      said: !trimmed && task.attempt.said && fenced(task.attempt.said),
      diff: trimmed ? '' : fenced(diff, 'diff'),
    },
    setAside: setAside && { ref: setAside.ref, diff: fenced(setAside.diff, 'diff') },
    steps: steps.map(({ text }) => `- [ ] ${text}`).join('\n'),
  };
}

/** The prompt for a new conversation, and the shorter one for a conversation that is resumed. */
export function buildPrompts(
  subject: RunWithRules,
  task: Task,
  inputs: PromptInputs,
): { whole: string; resumed: string } {
  const { run } = subject;
  const { plan, files, conflicts, documents = [], attachments = {}, hasDatabase } = inputs;
  const template = (name: string) => readTemplate(run, name);
  const excerpt = makesPlan(task) ? Infinity : task.turn.cue === 'trimmed' ? TRIMMED_EXCERPT : REQUEST_EXCERPT;
  const { seed, signIn } = accessWith(run.config, task.evidence.declared);
  const unlanded = plannedTasks(run).filter(({ status }) => status !== 'completed');
  const view = inWords(
    {
      request: run.description.slice(0, excerpt),
      requestIsCut: run.description.length > excerpt,
      task: { ...task, key: askedKey(task) },
      sectionKey: sectionOf(task),
      section:
        rowOf(task).followsPlan && !task.instructions
          ? sectionText(plan, sectionOf(task))
          : task.instructions || task.title,
      scenarios: textAt(plan, SCENARIOS),
      dependencies: task.dependsOn.map((key) => `${key} (${english(taskOf(run, key).title)})`).join(', '),
      missing: unlanded.map(({ title }) => english(title)).join('; '),
      checks: checkCommands(run.project)
        .map((command) => `\`${command}\``)
        .join(', '),
      broken: run.project.checks
        .filter(({ ok }) => !ok)
        .map(
          ({ command, failures = [] }) =>
            `\`${command}\`${failures.length > 0 ? ` (${failures.slice(0, 5).join('; ').slice(0, 400)})` : ''}`,
        )
        .join(', '),
      failedBefore: run.project.checks
        .flatMap(({ ok, command, output }) => (ok ? [] : `$ ${command}\n${output.slice(-2000)}`))
        .join('\n\n'),
      causes: run.readiness?.causes,
      install: run.project.install,
      isUnchecked: checkCommands(run.project).length === 0,
      start: run.project.start,
      makesPlan: makesPlan(task),
      needsProof: needsProof(task) && !(subject.rules.startsApp && run.project.start),
      mayShowPages: Boolean(run.project.start) && mayShowPages(subject, task),
      access: { seed, signIn: signIn?.map(code).join(', ') },
      mayServe: Boolean(run.project.start) || subject.rules.folder === 'created',
      files:
        files.slice(0, LISTED_FILES).join(', ') +
        (files.length > LISTED_FILES ? ` and ${files.length - LISTED_FILES} more` : ''),
      conflicts: conflicts.join(', '),
      verdictFile: VERDICT_FILE,
      documents,
      attached: Object.keys(attachments)
        .map((path) => `\`${path}\``)
        .join(', '),
      hasDatabase,
      services: inputs.services,
      takesForm: inputs.takesForm,
      ...judgingView(subject, task),
      ...situationOf(task, inputs),
      ...inputs.view,
    },
    'en',
  );
  const render = (name: string, changes = {}) =>
    Mustache.render(template(name), { ...view, ...changes }, template, { escape: String }).replace(/\n{3,}/g, '\n\n');
  const own = render(task.key === PROPOSAL ? 'propose_checks' : (inputs.template ?? templateOf(task))).trimEnd();
  // A note that the turn is for stands in its prompt already.
  const userNotes = notesFor(run, task).filter((note) => !own.includes(`The user says:\n\n${note}`));
  // A lesson can't end its own tag, and so pass for a part of the prompt.
  const lessons = (inputs.lessons ?? []).map((text) => text.replace(/<(?=\s*\/?\s*lesson)/gi, '‹'));
  const more = [
    lessons.length > 0 && render('lessons', { lessons }).trimEnd(),
    userNotes.length > 0 && render('user-notes', { userNotes }).trimEnd(),
  ];
  const whole = document(own, ...more);
  if (view.complaint)
    return {
      whole: `${whole.trimEnd()}\n\n${render('correction')}`,
      resumed: render('correction', { unsaid: task.turn.purpose === 'work' && task.notes.next }),
    };
  // A resumed conversation knows its own work, and has been told of the failure unless an attempt begins now.
  return {
    whole,
    resumed: render('resume', { handover: null, failure: task.turn.cue === 'new' && view.failure }),
  };
}
