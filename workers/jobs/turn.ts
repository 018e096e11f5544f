import { parseAccount } from '../../lib/agents/answers/account.ts';
import { parseBlocker } from '../../lib/agents/answers/blocker.ts';
import { parseJudgement } from '../../lib/agents/answers/judgement.ts';
import { parseReply } from '../../lib/agents/answers/reply.ts';
import type { PromptInputs } from '../../lib/agents/prompts/prompt.ts';
import { say } from '../../lib/core/messages/index.ts';
import { Fault } from '../../lib/core/messages/problem.ts';
import type { TurnResult } from '../../lib/core/rules/jobs.ts';
import { isIn, SCENARIOS, SPECS } from '../../lib/core/rules/paths.ts';
import { inquiryOf } from '../../lib/core/rules/recovery/inquiry.ts';
import { makesPlan, PURPOSES } from '../../lib/core/rules/roles.ts';
import { mayAnswer, specAs } from '../../lib/core/rules/variants.ts';
import { allCommands, setUp, stackIn } from '../../lib/project/checks/checks.ts';
import { runSetup } from '../../lib/project/checks/environment/run-setup.ts';
import { mendDependencies } from '../../lib/project/checks/merge-dependencies.ts';
import { checkContext, type JobContext, ownTask, ownWorkRef, withTaskWorktree } from '../../lib/shared/jobs/context.ts';
import { takeEdits } from '../../lib/system/git/edits.ts';
import { changedPaths, diffOf, findCommit, git, tipOf } from '../../lib/system/git/git.ts';
import { fromProject } from '../../lib/system/git/project.ts';
import {
  beginWork,
  finishWork,
  rescueWork,
  restoreWork,
  setWorkAside,
  type Work,
} from '../../lib/system/git/saved-work.ts';
import { byProducts, type Given } from '../../lib/system/git/stage-work.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import { projectIn } from '../../lib/system/git/worktrees.ts';
import { masked } from '../../lib/system/machine/secrets.ts';
import type { Sandbox } from '../../lib/system/sandbox/sandbox.ts';
import { inspectWork, type Objections, objectionsTo, takeDocument } from './accept-work.ts';
import { asidesOf, declaredIn } from './asides.ts';
import { type Call, callAgent, silenceWatch, WROTE_KEPT } from './call-agent.ts';
import { startCheckpoints, stepsIn } from './checkpoints.ts';
import { lessonsIn } from './lessons.ts';
import { keepOfferedTests, withProof } from './proof/during-review.ts';
import { aboutServices, placeSection, promptsFor, withTurnEnvironment } from './turn-inputs.ts';

/** One agent call for a task, in a worktree that holds the task's work so far. */
export async function turn(context: JobContext): Promise<TurnResult> {
  await rescueWork(context.pool.repo, ownWorkRef(context));
  await context.custody.take();
  return PURPOSES[ownTask(context).turn.purpose].edits ? editingTurn(context) : judgingTurn(context);
}

const stackOrNull = (context: JobContext, { path }: Worktree) => stackIn(path, checkContext(context)).catch(() => null);

/** An agent that still writes no answer when it has been told so is taken at its last words, where text will do. */
function replyIn(context: JobContext, { said }: Call, sources: string[]) {
  const task = ownTask(context);
  const answerSchema = specAs(task, 'question')?.schema;
  const isLastResort = task.turn.complaints && !answerSchema;
  return parseReply([...sources, isLastResort ? said : ''].map(masked), answerSchema);
}

/** What the agent wrote beside its work: a judge's verdict, or what blocks any other role. */
function answerOf(
  context: JobContext,
  call: Call,
): Objections & Pick<TurnResult, 'judgement' | 'blocker' | 'delivered'> {
  const none = { judgement: null, blocker: null };
  if (call.failure || call.outage) return { ...none, failure: call.failure };
  const inquiry = inquiryOf(context, ownTask(context));
  const sources = [call.answer ?? [], call.written ?? []].flat();
  const { problem, ...read } =
    inquiry?.about === 'question'
      ? replyIn(context, call, sources)
      : inquiry
        ? parseJudgement(inquiry, sources)
        : parseBlocker(call.written);
  const { failure } = objectionsTo({ problems: inquiry && problem ? [problem] : [] });
  const complaint = problem ? { text: problem, wrote: sources.join('\n').slice(0, WROTE_KEPT) } : undefined;
  return { ...none, ...read, failure, complaint };
}

/** The judge's own changes are never saved, so what lands is what was judged. A reviewer's new tests are kept aside. */
async function judgingTurn(context: JobContext): Promise<TurnResult> {
  const { run, pool } = context;
  // A failed scenario is judged before its repair has any work.
  const ref = (await findCommit(pool.repo, ownWorkRef(context))) ?? (await tipOf(pool.repo, run.branch));
  async function judgeIn(worktree: Worktree): Promise<TurnResult> {
    const {
      attempt,
      turn: { purpose },
    } = ownTask(context);
    const prompts = await promptsFor(context, ref, { diff: attempt.diff });
    await placeSection(context, worktree, prompts.section);
    const call = await withTurnEnvironment(
      context,
      (await stackOrNull(context, worktree))?.environment,
      ({ sandbox }) => callAgent(context, worktree, { ...prompts, sandbox }),
    );
    const lessons = await lessonsIn(context, worktree, call);
    const offered = purpose === 'review' ? await keepOfferedTests(context, worktree) : undefined;
    return { outage: call.outage, said: call.said, work: null, lessons, offered, ...answerOf(context, call) };
  }
  return withProof(context, ref, () => withTaskWorktree(context, ref, judgeIn));
}

/** Has the agent work, and saves what it has done however that ends. `given` are the files that it found there. */
async function edit(
  context: JobContext,
  worktree: Worktree,
  prompts: Awaited<ReturnType<typeof promptsFor>>,
  sandbox: Sandbox,
  given: Given,
) {
  const { run, pool } = context;
  const section = await placeSection(context, worktree, prompts.section);
  if (section) given[section] = null;
  const stepsOf = (saved: Work) => stepsIn(context, worktree, saved, section);
  await beginWork(worktree, ownWorkRef(context), context.custody.holder, given);
  const silence = silenceWatch(context);
  const stopCheckpoints = startCheckpoints(context, worktree, stepsOf, silence.heard);
  const [outcome] = await Promise.allSettled([callAgent(context, worktree, { ...prompts, sandbox }, silence)]);
  await stopCheckpoints();
  const work = await finishWork(worktree, (path) =>
    context.rules.mayChange(run, ownTask(context), fromProject(pool, path)),
  );
  if (outcome.status === 'rejected') throw outcome.reason;
  if (!work) throw new Fault(say.project.worktreeGone({ path: worktree.path }));
  return { call: outcome.value, work, stepsOf };
}

async function editingTurn(context: JobContext): Promise<TurnResult> {
  const { run, pool } = context;
  const task = ownTask(context);
  const ref = ownWorkRef(context);
  const edits = await takeEdits(pool, task.key, ref, context.custody.holder);
  if (edits.length > 0) context.report({ edits });
  const setAside = await putAside(context, ref);
  const tip = await tipOf(pool.repo, run.branch);

  return withTaskWorktree(context, tip, async (worktree) => {
    const checks = checkContext(context);
    const earlier = await restoreWork(worktree, ref, task.turn.purpose === 'merge', mendDependencies(worktree, checks));
    // The merge's result replaces the work on its ref, so the work as it was gets one of its own.
    if (earlier?.conflicts.length)
      await git(pool.repo, ['update-ref', `${ref}.unmerged-${task.attempt.number}`, earlier.work]);
    // A failed install is left for the agent to find, since mending it may be the task.
    const ready = makesPlan(task) ? null : await setUp(worktree, checks);
    const environment = (ready ? ready.stack : await stackOrNull(context, worktree))?.environment;
    const { call, work, stepsOf } = await withTurnEnvironment(context, environment, async (entered) => {
      if (ready && environment) await runSetup(projectIn(worktree, pool), environment, 'round', entered, checks);
      const hasMadeFiles = ready && (ready.installed || environment?.setup.length);
      const own = hasMadeFiles && earlier ? await changedPaths(pool.repo, `${earlier.work}^`, earlier.work) : [];
      const prompts = await promptsFor(context, tip, {
        diff: earlier ? await diffOf(pool.repo, earlier.work) : '',
        setAside,
        conflicts: earlier?.conflicts ?? [],
        ...aboutServices(entered),
      });
      return edit(context, worktree, prompts, entered.sandbox, hasMadeFiles ? await byProducts(worktree, own) : {});
    });
    const hasWork = work.changed.length > 0;
    const answer = answerOf(context, call);
    const isWhole = !call.failure && !call.outage;
    const asides = isWhole ? await asidesOf(context, worktree, work, call) : {};
    const [inspected, steps, changes, stack] = await Promise.all([
      isWhole ? inspectWork(context, task, work, worktree) : null,
      stepsOf(work),
      hasWork ? diffOf(pool.repo, work.commit) : '',
      stackOrNull(context, worktree),
    ]);
    const hasNoChecks = !task.verify && stack !== null && allCommands(stack).length === 0;
    const failure = answer.failure ?? inspected?.failure ?? null;
    const { declared, complaint: unread } = declaredIn(context, call);
    const complaint = answer.blocker
      ? undefined
      : (answer.complaint ?? asides.complaint ?? inspected?.complaint ?? (failure ? undefined : unread));
    const delivered =
      task.spec.type === 'document' && isWhole && !failure && !complaint
        ? await takeDocument(context, work)
        : undefined;

    return {
      outage: call.outage,
      said: call.said,
      ...answer,
      ...asides,
      ...{ failure, complaint, delivered },
      lessons: await lessonsIn(context, worktree, call),
      account: mayAnswer(task) && parseAccount(call.written),
      declared,
      discarded: work.dropped.filter((path) => isIn(SPECS, path) || path === SCENARIOS),
      work: {
        hasWork,
        steps,
        diff: changes,
        isChanged: hasWork && (work.tree !== earlier?.tree || edits.some((one) => 'task' in one)),
        hasNoChecks,
        leftOut: work.leftOut,
        message: call.message,
      },
    };
  });
}

/** The ref's existence marks this as done, so a turn that is taken up again keeps what it has written since. */
async function putAside(context: JobContext, ref: string): Promise<PromptInputs['setAside']> {
  const [{ repo }, { branch }] = [context.pool, context.run];
  const {
    attempt: { setAside, number: attempts },
  } = ownTask(context);
  if (!setAside) return null;
  const aside = `${ref}.${setAside}`;
  if (!(await findCommit(repo, aside))) await setWorkAside(repo, ref, aside, await tipOf(repo, branch));
  // After a merge that failed, what the agent knows is its work from before that merge.
  const unmerged = `${ref}.unmerged-${attempts - 1}`;
  const shown = (await findCommit(repo, unmerged)) ? unmerged : aside;
  const diff = await diffOf(repo, shown);
  return diff ? { ref: shown, diff } : null;
}
