// What the readers of a repository's own words about its checks share.

import { isRecord } from '../../plans/loose.ts';
import type { Wants } from '../stacks/stack.ts';

/** Something that a file says to run. */
export interface Step {
  /** The script may have several lines. */
  run: string;
  /** From the project's folder. */
  folder: string;
  source: string;
  /** The step needs what only the CI service has: a secret, another system, or a value of its matrix. */
  needsCi?: boolean;
  /** What has to be installed for it. */
  wants?: Partial<Wants>;
}

export const SKIP_REASONS = ['outside', 'needs_ci', 'missing_tool'] as const;

/** A step that Zeus does not run. */
export interface Skipped {
  command: string;
  source: string;
  why: (typeof SKIP_REASONS)[number];
}

export const recordOf = (value: unknown) => (isRecord(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (value === undefined || value === null ? [] : [value].flat(10));

/** A file that can't be parsed says nothing, as its own tool would run nothing. */
export function parsed(text: string, parse: (text: string) => unknown): Record<string, unknown> {
  try {
    return recordOf(parse(text));
  } catch {
    return {};
  }
}
