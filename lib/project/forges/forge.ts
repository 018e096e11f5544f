// All that Zeus asks of a forge. A merge request is a pull request here.

import type { Message } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';

export const MERGE_METHODS = ['merge', 'squash', 'rebase'] as const;
export type MergeMethod = (typeof MERGE_METHODS)[number];

export interface Issue {
  number: number;
  title: string;
  body: string;
  author: string;
  url: string;
  isOpen: boolean;
  labels: string[];
  updatedAt: string;
}

/** A conversation in a pull request. Most are about a line. */
export interface Thread {
  id: string;
  path?: string;
  line?: number;
  /** The line is one that the pull request removes. */
  isOld?: boolean;
}

export interface Comment {
  /** Unique within its issue or pull request. */
  id: string;
  author: string;
  body: string;
  at: string;
  thread?: Thread;
  /** The comment is part of an approval, or of a thread that has been resolved. */
  isSettled?: boolean;
}

export interface Discussion {
  comments: Comment[];
  /** Those whose latest review asks for changes. */
  objectors: string[];
}

export interface Pull {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  isDraft: boolean;
  /** Its last commit. */
  head: string;
  /** The branch that it is to go into. */
  base: string;
  body: string;
  updatedAt: string;
  /** Not every forge tells a conflict from other obstacles, so git has the last word. */
  mayConflict: boolean;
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
  state: 'pending' | 'passed' | 'failed';
  summary: string;
  /** Only for a job that the forge itself ran. */
  log?(): Promise<string>;
  rerun?(): Promise<unknown>;
}

export interface Forge {
  defaultBranch(): Promise<string>;
  mayWrite(login: string): Promise<boolean>;

  /** The open ones: all that have the label, or else the latest hundred. */
  issues(label?: string): Promise<Issue[]>;
  /** Null also where the number is a pull request's. */
  issue(number: number): Promise<Issue | null>;
  /** The last time that the issue was given the label. */
  labelling(issue: number, label: string): Promise<{ id: string; by: string } | null>;
  issueComments(issue: number): Promise<Comment[]>;
  /** With `id`, in place of that comment. */
  commentOnIssue(issue: number, body: string, id?: string): Promise<unknown>;

  /** The open one from this branch. */
  findPull(branch: string): Promise<Pull | null>;
  openPull(pull: NewPull): Promise<Pull>;
  pull(number: number): Promise<Pull>;
  describePull(number: number, body: string): Promise<unknown>;
  /** When each of the most recently changed ones did change, in one request. */
  stirredPulls(): Promise<Map<number, string>>;
  discussion(pull: number): Promise<Discussion>;
  reply(pull: number, body: string, thread?: Thread): Promise<unknown>;
  ciJobs(commit: string, of: 'head' | 'base'): Promise<CiJob[]>;
  /** Refused if the pull request is no longer at `head`. */
  merge(pull: number, head: string, method: MergeMethod): Promise<unknown>;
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
