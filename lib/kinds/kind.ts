// All that the rest of Zeus knows of a kind of run.

import type { z } from 'zod';
import type { PromptParts } from '../agents/prompts/prompt.ts';
import type { Language, Message } from '../core/messages/message.ts';
import type { PortableJobs } from '../core/rules/dispatch/needs.ts';
import type { JobResults } from '../core/rules/jobs.ts';
import type { KindRules, KindTypes, ResultsOf } from '../core/rules/kind-rules.ts';
import type { NewRun } from '../core/rules/new-run.ts';
import type { Failure } from '../core/rules/state/attempt.ts';
import type { ProjectFacts } from '../core/rules/state/project.ts';
import type { Run } from '../core/rules/state/run.ts';
import type { Result } from '../core/rules/state/statuses.ts';
import type { Task } from '../core/rules/state/task.ts';
import type { Installed } from '../project/apps/with-app.ts';
import type { PlanJson } from '../shared/api/plan.ts';
import type { RunRequest } from '../shared/api/request.ts';
import type { Routes } from '../shared/api/routes.ts';
import type { CommonRunJson } from '../shared/api/run.ts';
import type { OwnState, StateFile } from '../shared/folders/state-file.ts';
import type { JobContext } from '../shared/jobs/context.ts';
import type { Flaws } from '../shared/jobs/flaws.ts';
import type { Reporting } from '../shared/reports/report.ts';
import type { OwnFacts } from '../shared/reports/wording.ts';
import type { CheckJoined } from '../system/git/apply.ts';
import type { Work } from '../system/git/saved-work.ts';
import type { Worktree } from '../system/git/worktree-list.ts';
import type { Pool } from '../system/git/worktrees.ts';

/** A request's folder, and the ways in which a run can begin there. */
export interface Opening {
  dir: string;
  fresh(earlier: StateFile | null): Promise<NewRun>;
  /** Whether a recent run of this kind has the answer already, or is working it out. */
  isAnsweredBy?(run: Run): boolean;
}

/** The opening of a kind that has its folder to itself, and so may find an earlier run there. */
export interface SoleOpening<Own = unknown> extends Opening {
  /** Takes up a run that only the folder's state file knows. */
  adopt(state: StateFile): Promise<Run>;
  /** Whether the request can be taken to mean an unfinished run of this kind: a stored one, or that of a state file. */
  means(run: Run<Own>): boolean;
  meansFile(state: StateFile): boolean;
  /** The request asks for nothing new, and so goes on with whatever the folder holds. */
  onlyResumes?: boolean;
  /** Whether an unfinished run of this kind is to be cancelled in its favour. */
  replaces?(run: Run): boolean;
}

/** A verdict on somebody else's work, as it goes to a forge. */
export interface PostedVerdict {
  commit: string;
  /** Its pull request or, where it has none yet, its branch and the one that it is meant for. */
  pull: number | null;
  branch: string | null;
  onto: string | null;
  /** For a pull request that is opened for it. */
  title: string;
  summary: string;
  result: Result;
  headline: Message;
  /** Markdown. */
  text: string;
}

export type Gated = { failure: Failure } | { failure: null; project: ProjectFacts };

/** What workers do for a kind of run. */
export interface KindWork<T extends KindTypes = KindTypes> {
  /** Every job that the kind's rules add, apart from those that end a run. */
  jobs: { [K in keyof ResultsOf<T>]?: (context: JobContext<T>) => Promise<ResultsOf<T>[K]> };
  portableJobs?: PortableJobs;
  /** What the agent of the job's task is given, beyond what any task has. */
  promptParts(context: JobContext<T>): Promise<PromptParts>;
  /** Whether agents get a database before the project's files show that they need one. */
  expectsPostgres?(run: Run<T['state']>): boolean;
  /** What is wrong with the work of a task that makes a plan. */
  inspectPlan?(context: JobContext<T>, work: Work): Promise<Flaws>;
  /** A document that has passed that inspection, in the form in which the kind's rules read it. */
  readDocument?(context: JobContext<T>, work: Work): Promise<string>;
  /** Files of Zeus's own that land with the job's task, by path. The worktree holds the merged work. */
  additions?(context: JobContext<T>, worktree: Worktree): Promise<Record<string, string>>;
  /** What more is asked of files that have passed their checks, before these tasks land with them. */
  gate?(context: JobContext<T>, tasks: Task[], installed: Installed, facts: ProjectFacts): Promise<Gated>;
  /** Clears away what the run has started, however the run ends. */
  close?(context: JobContext<T>): Promise<void>;
  /** For a kind where bringing the branch into the user's folder takes more than a merge. */
  apply?(pool: Pool, run: Run<T['state']>, check: CheckJoined): Promise<JobResults['apply']>;
}

/** How a kind of run is shown. `Json` has the fields that it adds to a run's JSON. */
export interface Views<T extends KindTypes = KindTypes, Json = object> extends Reporting<T['state']> {
  json: { shape: z.ZodRawShape; of(run: Run<T['state']>, language: Language): Json & Partial<CommonRunJson> };
  facts: OwnFacts<T['events']>;
  /** What the run adds to the state file, so that it can be taken up from there. */
  stateFile?(run: Run<T['state']>): OwnState;
  /** The run's plan as a commit of its branch has it. */
  plan?(run: Run<T['state']>, commit: string): Promise<Partial<PlanJson>>;
}

/** What a kind's routes can ask of the server. */
export interface Host<T extends KindTypes = KindTypes> {
  home: string;
  kinds: Kind[];
  /** The request with what the user has saved for all runs. */
  completed(request: RunRequest): Promise<RunRequest>;
  /** Refused while the run's folder is missing. */
  runInFolder(id: string): Promise<Run>;
  plan(run: Run): Promise<PlanJson>;
  send<Name extends keyof T['signals'] & string>(id: string, name: Name, payload: T['signals'][Name]): Promise<void>;
}

export interface Kind<T extends KindTypes = KindTypes, Request extends RunRequest = RunRequest, Json = object> {
  name: string;
  /** A request or a stored run that names no kind is of this one. */
  isDefault?: boolean;
  /** Follow-ups and whatever a forge brings become runs of this one. Its request needs only a folder and a description. */
  takesErrands?: boolean;
  /** Follow-ups that are only questions become runs of this one. */
  takesQuestions?: boolean;
  /** What a follow-up is told of such a run, in place of its description. */
  recap?(run: Run<T['state']>): string;
  /** What the request of a follow-up has, where that is a run of its own kind. */
  followUp?(run: Run): object;
  /** Somebody else's work that the run has only judged. A follow-up begins there, and goes into that branch. */
  verifiedWork?(run: Run<T['state']>): Pick<PostedVerdict, 'commit' | 'pull' | 'branch'> | null;
  /** What the run posts in place of pushing a branch of its own, if it has judged somebody else's. */
  verdictToPost?(run: Run<T['state']>): PostedVerdict | null;
  /** For a list of the kinds, after its name. */
  summary: string;
  request: z.ZodObject & z.ZodType<Request>;
  open(home: string, request: Request, kinds: Kind[]): Promise<Opening | SoleOpening<T['state']>>;
  /** Such a run can be a step of another run, which may give it these fields. `paths` are those that name a file or an address. */
  asStep?: { fields: string[]; paths?: string[]; fixed?: object };
  /** Such a run can be started from chat, by one of these words. `read` makes its request from what follows. */
  inChat?: { words: string[]; usage: Message; read(text: string): object };
  /** Whether Chromium must be at hand before such a run starts. */
  needsBrowser?(run: Run<T['state']>): boolean;
  /** The schema of `run.own`. */
  state: z.ZodType<T['state']>;
  decisions: T['decisions'][];
  rules: KindRules<T>;
  work: KindWork<T>;
  views: Views<T, Json>;
  routes?(routes: Routes, host: Host<T>): void;
  /** Its routes that take more than the usual body. */
  uploads?: { path: string; maxBytes: number; tooLarge: Message }[];
}
