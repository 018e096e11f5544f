// An agent that writes a commit's real change, or only its tests, however often it is asked.

import { join } from 'node:path';
import { partsOf } from '../../lib/project/checks/proof/hunks.ts';
import { git } from '../../lib/system/git/git.ts';
import { quoted } from '../../lib/system/processes/quoted.ts';
import { writeFiles } from '../support/runs.ts';
import { newFolder } from '../support/zeus.ts';

export type Part = 'whole' | 'tests';

/** The architect allows every change to a test, so only the checks stand in the way of bad work. */
export async function replayingAgent(clone: string, commit: string, part: Part): Promise<string> {
  const { source, inline } = await partsOf(clone, `${commit}^`, commit);
  const leftOut = part === 'tests' ? [...source.keys()].map((path) => `:(exclude,literal)${path}`) : [];
  const patch = join(newFolder(), 'patch');
  await git(clone, [
    'diff',
    '--binary',
    '--no-renames',
    `--output=${patch}`,
    `${commit}^`,
    commit,
    '--',
    '.',
    ...leftOut,
  ]);
  const inlineFiles = writeFiles(part === 'tests' ? Object.fromEntries(inline) : {});
  const verdict = (value: object) => `echo ${quoted(JSON.stringify(value))} >"$ZEUS_VERDICT_FILE"`;
  return `case $ZEUS_ROLE:$ZEUS_PURPOSE in
    implementer:*) [ "$ZEUS_ATTEMPT" != 1 ] || git apply --allow-empty --whitespace=nowarn ${patch}; cp -R ${inlineFiles}/. . ;;
    architect:judge_test) ${verdict({ fault: 'code' })} ;;
    architect:*) ${verdict({ verdict: 'APPROVED', notes: '' })} ;;
  esac`;
}
