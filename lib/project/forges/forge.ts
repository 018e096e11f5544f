// All that Zeus asks of a forge. A merge request is a pull request here.

import type { Message } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { Gate, Thread } from '../../core/rules/state/pull.ts';

export const MERGE_METHODS = ['merge', 'squash', 'rebase'] as const;
export type MergeMethod = (typeof MERGE_METHODS)[number];

export interface Author {
  login: string;
  isBot?: boolean;
  /** The forge marks what they wrote as an insider's. That counts where it won't say who may write. */
  isInsider?: boolean;
}

/** Whether an author may write to the repository. A bot is no writer, whatever its rights. */
export type Standing = 'writer' | 'outsider' | 'bot' | 'unknown';

export interface Issue {
  number: number;
  title: string;
  body: string;
  author: Author;
  url: string;
  isOpen: boolean;
  labels: string[];
  updatedAt: string;
}

export interface Comment {
  /** Unique within its issue or pull request. */
  id: string;
  author: Author;
  body: string;
  at: string;
  thread?: Thread;
  /** The comment is part of an approval, or of a thread that has been resolved. */
  isSettled?: boolean;
}

export interface Discussion {
  comments: Comment[];
  /** Those whose latest review asks for changes. */
  objectors: Author[];
  approvals: { login: string; at: string }[];
}

export interface Pull {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  title: string;
  author: Author;
  /** Its branch is in a repository that is neither this one nor known to be its author's. */
  isFromElsewhere: boolean;
  isDraft: boolean;
  /** Its last commit. */
  head: string;
  /** The branch that it is to go into. */
  base: string;
  body: string;
  updatedAt: string;
  /** Not every forge tells a conflict from other obstacles, so git has the last word. */
  mayConflict: boolean;
  /** GitHub's word for what its rules say of a merge. */
  mergeState?: string;
}

export interface NewPull {
  branch: string;
  base: string;
  title: string;
  body: string;
  isDraft: boolean;
}

/** A job or a status of the repository's CI. */
export interface CiJob {
  /** Changes when the job is run again. */
  id: string;
  name: string;
  /** One that is `held` waits for a person. A word that Zeus does not know counts as that. */
  state: 'pending' | 'passed' | 'failed' | 'cancelled' | 'held';
  summary: string;
  /** Only for a job that the forge itself ran. */
  log?(): Promise<string>;
  /** Jobs that are run again together have the same function. */
  rerun?: () => Promise<unknown>;
}

/** The name of the status in which Zeus gives its verdict on a commit. */
export const VERDICT_NAME = 'zeus';

export interface Verdict {
  isProved: boolean;
  text: string;
}

export interface Ci {
  /** The latest of each, without those that were skipped and without Zeus's own status. */
  jobs: CiJob[];
  /** Why the token can't read them. */
  unseen: Message | null;
  /** Zeus's own status. Null where the commit can't be given one now. */
  verdict: { text: string | null; post(verdict: Verdict): Promise<unknown> } | null;
}

export const ABILITIES = [
  'read',
  'push',
  'workflows',
  'open',
  'comment',
  'writers',
  'ci',
  'rerun',
  'status',
  'merge',
] as const;

/** `can` is null where the forge does not tell. */
export interface Ability {
  can: boolean | null;
  note?: Message;
}
export type Abilities = Partial<Record<(typeof ABILITIES)[number], Ability>>;

export interface Forge {
  defaultBranch(): Promise<string>;
  standingOf(author: Author): Promise<Standing>;
  /** Those that this forge has, but for `read` and `push`. Nothing on the forge changes. */
  abilities(): Promise<Abilities>;

  /** The open ones: all that have the label, or else the latest hundred. */
  issues(label?: string): Promise<Issue[]>;
  /** Null also where the number is a pull request's. */
  issue(number: number): Promise<Issue | null>;
  /** The last time that the issue was given the label. */
  labelling(issue: number, label: string): Promise<{ id: string; by: Author } | null>;
  issueComments(issue: number): Promise<Comment[]>;
  /** With `id`, in place of that comment. */
  commentOnIssue(issue: number, body: string, id?: string): Promise<unknown>;

  /** The latest hundred. */
  openPulls(): Promise<Pull[]>;
  /** The ref under which the repository has a pull request's last commit. */
  refOfPull(number: number): string;
  /** Those on the pull request as a whole. */
  pullComments(pull: number): Promise<Comment[]>;
  commentOnPull(pull: number, body: string, id?: string): Promise<unknown>;
  /** The open one from this branch. */
  findPull(branch: string): Promise<Pull | null>;
  openPull(pull: NewPull): Promise<Pull>;
  pull(number: number): Promise<Pull>;
  describePull(number: number, body: string): Promise<unknown>;
  /** When each of the most recently changed ones did change, in one request. */
  stirredPulls(): Promise<Map<number, string>>;
  discussion(pull: number): Promise<Discussion>;
  reply(pull: number, body: string, thread?: Thread): Promise<unknown>;
  /** Returns its address. GitHub has no way to take one. */
  attach?(pull: number, name: string, png: Uint8Array<ArrayBuffer>): Promise<string>;
  /** Whether an open pull request is to go into this branch of the repository that has Zeus's branches. */
  isBaseOfAny(branch: string): Promise<boolean>;

  /** Of a pull request at this commit or, without a number, of a commit of the base. */
  ci(commit: string, pull?: number): Promise<Ci>;
  /** Unless it `isForMerge`, the answer may leave out what only a merge needs to know. */
  gate(pull: Pull, isForMerge: boolean): Promise<Gate>;
  /** Returns what stood in the way, if anything. A pull request that is no longer at `head` is not merged. */
  merge(pull: number, head: string, method: MergeMethod): Promise<Gate | null>;
  /** Only a forge whose gate can ask for them has these. */
  enqueue?(pull: number, head: string, method: MergeMethod): Promise<unknown>;
  dequeue?(pull: number): Promise<unknown>;
  resolveThread?(pull: number, thread: string): Promise<unknown>;
}

/** A repository on a forge. */
export interface Account {
  /** The forge's own address, without a slash at its end. */
  url: string;
  token: string;
  /** Such as `team/shop`: where pull requests go, and where their branches are. They differ for a fork. */
  path: string;
  headPath: string;
}

export class ForgeError extends Problem {
  /** The forge's HTTP status, if it answered. */
  readonly answered: number | undefined;

  constructor(why: 'login' | 'limit' | 'unreachable' | 'refused', said: Message, answered?: number) {
    super(424, `forge_${why}`, said);
    this.answered = answered;
  }
}

export const isRefusal = (error: unknown): error is ForgeError =>
  error instanceof ForgeError && error.code === 'forge_refused';

/** For `.catch`: a refusal with one of these statuses becomes null. */
export const orRefused =
  (...statuses: number[]) =>
  (error: unknown): null => {
    if (isRefusal(error) && statuses.includes(error.answered ?? 0)) return null;
    throw error;
  };

/** For `.catch`: a refusal is returned. */
export function refusalIn(error: unknown): ForgeError {
  if (isRefusal(error)) return error;
  throw error;
}

/** The last of each name. */
export const latestOf = <T>(oldestFirst: T[], nameOf: (item: T) => string) => [
  ...new Map(oldestFirst.map((item) => [nameOf(item), item])).values(),
];

export const isSameName = (one = '', other = '') => one.toLowerCase() === other.toLowerCase();

/** By whether the forge refuses a request. */
export const ableTo = (request: Promise<unknown>): Promise<Ability> =>
  request.then(
    () => ({ can: true }),
    (error) => ({ can: false, note: refusalIn(error).said }),
  );

export const ableIf = (can: boolean, lack: Message): Ability => (can ? { can } : { can, note: lack });
