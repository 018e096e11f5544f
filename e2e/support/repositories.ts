import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { git, read, tempDir, writeFiles } from './sandbox.ts';

export const sample = (name) => read(PACKAGE_ROOT, 'lib/kinds/milestone/plan/checklist/samples', name);

export function commitAll(dir, message = 'Start') {
  git(dir, 'add', '--all');
  git(dir, '-c', 'core.hooksPath=/dev/null', 'commit', '--quiet', '--allow-empty', '-m', message);
  return dir;
}

/** A user's repository with these files committed. Its path has a space and Hangul in it. */
export function repository(files) {
  const parent = tempDir();
  git(parent, 'init', '--quiet', '--initial-branch=main', '내 프로젝트');
  return commitAll(writeFiles(join(parent, '내 프로젝트'), files));
}

/** The files of a project whose one check fails while any text file says BROKEN, and a plan for it. */
export const planned = (plan) => ({ 'zeus.config.json': { check: '! grep -Hns BROKEN *.txt' }, 'milestone.md': plan });

/** An implementer that writes the text file named in its task's title. */
export const writeNamed = ({ env, write }) =>
  write({ [/\S+\.txt/.exec(env.ZEUS_TASK_TITLE)[0]]: `${env.ZEUS_TASK}\n` });

/** A confirmed milestone run without reviews, to spread into a request. */
export const milestoneIn = (dir, agent) => ({ kind: 'milestone', dir, yes: true, review: false, ...agent.request });
