// What is worth knowing before a milestone run, and does not keep it from starting.

import { CONFIG_FILE } from '../../rules/paths.ts';
import type { Warning } from './schema.ts';

const TEXTS: Record<Warning['kind'], (subject: string) => string> = {
  outside_phases: (lines) => `Checkboxes outside every phase are not tasks: line ${lines}.`,
  odd_checkboxes: (lines) => `Checkboxes without text, or with a sign other than x or ~, are not tasks: line ${lines}.`,
  unmet: (edge) => `A dependency is neither done nor part of this run: ${edge}.`,
  no_checks: () =>
    `Zeus found no typecheck, lint or test script, so a run can be PARTIAL at best. Set "check" in ${CONFIG_FILE}.`,
  uncommitted: (files) => `Tasks start from the last commit, so they won't see your uncommitted changes (${files}).`,
  unapplied: (branches) => `An earlier run's work has not been applied: ${branches}. Its items still count as open.`,
  nothing_to_copy: (patterns) => `${CONFIG_FILE} says to copy ${patterns}, but no untracked file matches that.`,
  stale_clone: (cause) => `The clone could not be brought up to date: ${cause}`,
};

const NAMED = 5;

/** One warning about all of these subjects, or none if there are none. */
export function warn(kind: Warning['kind'], subjects: (string | number)[]): Warning[] {
  const subject = `${subjects.slice(0, NAMED).join(', ')}${subjects.length > NAMED ? ', …' : ''}`;
  return subjects.length === 0 ? [] : [{ kind, subject, text: TEXTS[kind](subject) }];
}
