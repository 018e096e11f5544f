// All that the rest of Zeus knows of a kind of run.

import type { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { z } from 'zod';
import type { PlanJson } from '../api/plan.ts';
import type { RunRequest } from '../api/request.ts';
import type { RunJson } from '../api/run.ts';
import type { Installed } from '../apps/with-app.ts';
import type { Work } from '../git/saved-work.ts';
import type { Worktree } from '../git/worktree-list.ts';
import type { Pool } from '../git/worktrees.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Flaws } from '../jobs/flaws.ts';
import type { Language, Message } from '../messages/message.ts';
import type { OwnState, StateFile } from '../projects/state-file.ts';
import type { Briefing } from '../prompts/prompt.ts';
import type { Reporting } from '../reports/report.ts';
import type { OwnFacts } from '../reports/wording.ts';
import type { Course } from '../rules/course.ts';
import type { OwnDecisions } from '../rules/decisions.ts';
import type { Travelling } from '../rules/dispatch/needs.ts';
import type { JobKind, JobResults, Signal } from '../rules/jobs.ts';
import type { NewRun } from '../rules/new-run.ts';
import type { Failure } from '../rules/state/attempt.ts';
import type { ProjectFacts } from '../rules/state/project.ts';
import type { Run } from '../rules/state/run.ts';
import type { Task } from '../rules/state/task.ts';
import type { Stored } from '../rules/stored.ts';

/** A request's folder, and the ways in which a run can begin there. */
export interface Opening {
  dir: string;
  fresh(earlier: StateFile | null): Promise<NewRun>;
}

/** The same for a kind that has its folder to itself, and so may find an earlier run there. */
export interface SoleOpening extends Opening {
  /** Takes up a run that only the folder's state file knows. */
  adopt(state: StateFile): Promise<Run>;
  /** Whether the request can be taken to mean an unfinished run of this kind: a stored one, or that of a state file. */
  means(run: Run): boolean;
  meansFile(state: StateFile): boolean;
  /** It asks for nothing new, and so goes on with whatever the folder holds. */
  onlyResumes?: boolean;
  /** Whether an unfinished run of this kind is to be cancelled in its favour. */
  replaces?(run: Run): boolean;
}

export type Gated = { failure: Failure; isWarning?: boolean } | { failure: null; project: ProjectFacts };

/** What workers do for it. */
export interface KindWork {
  /** Every job that its course adds, apart from those that end a run. */
  jobs: { [K in JobKind]?: (context: JobContext) => Promise<JobResults[K]> };
  travelling?: Travelling;
  /** What the agent of the job's task is given, beyond what any task has. */
  brief(context: JobContext): Promise<Briefing>;
  /** What is wrong with the work of a task that makes a plan. */
  inspectPlan?(context: JobContext, work: Work): Promise<Flaws>;
  /** Advice that has passed that inspection, in the form in which its rules read it. */
  adviceIn?(context: JobContext, work: Work): Promise<string>;
  /** Files of Zeus's own that land with the job's task, by path. The worktree holds the merged work. */
  additions?(context: JobContext, worktree: Worktree): Promise<Record<string, string>>;
  /** What more is asked of files that have passed their checks, before these tasks land with them. */
  gate?(context: JobContext, tasks: Task[], installed: Installed, facts: ProjectFacts): Promise<Gated>;
  /** What it has to clear away when it ends, however that is. */
  close?(context: JobContext): Promise<void>;
  /** Where bringing its branch into the user's folder takes more than a merge. */
  apply?(pool: Pool, run: Run): Promise<JobResults['apply']>;
}

/** How it is shown. */
export interface Views extends Reporting {
  /** The fields that it adds to a run's JSON. */
  json: { shape: z.ZodRawShape; of(run: Run, language: Language): Partial<RunJson> };
  facts: OwnFacts;
  /** What it adds to the state file, so that it can be taken up from there. */
  stateFile?(run: Run): OwnState;
  /** Its plan as a commit of its branch has it. */
  plan?(run: Run, commit: string): Promise<Partial<PlanJson>>;
}

/** What its routes can ask of the server. */
export interface Host {
  home: string;
  kinds: Kind[];
  /** The request with what the user has saved for all runs. */
  completed(request: RunRequest): Promise<RunRequest>;
  runSchema: z.ZodType<RunJson>;
  /** Refused while the run's folder is missing. */
  runInFolder(id: string): Promise<Run>;
  present(context: Context, id: string): Promise<RunJson>;
  plan(run: Run): Promise<PlanJson>;
  request(id: string, signal: Signal): Promise<void>;
}

export interface Kind<Request extends RunRequest = RunRequest> {
  name: string;
  /** A request or a stored run that names no kind is of this one. */
  isDefault?: boolean;
  /** Follow-ups and whatever a forge brings become runs of this one. Its request needs only a folder and a description. */
  takesErrands?: boolean;
  /** What the request of a follow-up has, where that is a run of its own kind. */
  followUp?(run: Run): object;
  /** For a list of the kinds, after its name. */
  summary: string;
  request: z.ZodObject & z.ZodType<Request>;
  open(home: string, request: Request, kinds: Kind[]): Promise<Opening | SoleOpening>;
  /** It can be a step of another run, which may give it these fields. `paths` are those that name a file or an address. */
  asStep?: { fields: string[]; paths?: string[]; fixed?: object };
  /** It can be started from chat, by one of these words. `read` makes its request from what follows. */
  inChat?: { words: string[]; usage: Message; read(text: string): object };
  /** Of `run.own`. */
  state: z.ZodType;
  /** Makes `own` from a run as version 1 stored it. It may also fill in the run's decisions. */
  upgrade?(run: Stored): unknown;
  decisions: (keyof OwnDecisions)[];
  course: Course;
  work: KindWork;
  views: Views;
  routes?(api: OpenAPIHono, host: Host): void;
  /** Its routes that take more than the usual body. */
  uploads?: { path: string; maxBytes: number; tooLarge: Message }[];
}
