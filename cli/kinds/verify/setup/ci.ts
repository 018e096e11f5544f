// A job verifies the branch's own commit. It passes with a warning where the change is only not proved.

import { join } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { Problem } from '../../../../lib/core/messages/problem.ts';
import { VERSION } from '../../../../lib/system/machine/installation.ts';
import { quoted } from '../../../../lib/system/processes/quoted.ts';
import { EXIT } from '../../../exit-codes.ts';
import { cliSays } from '../../../messages/index.ts';
import { GITLAB_REPORT } from '../annotations.ts';
import { blockIn, MARK, ownFile, validAs } from './edits.ts';
import type { Integration, Site } from './integration.ts';

/** A runner is thrown away after its job, and has no sandbox to offer. */
function commandsOf({ from, subfolder }: Site, ci: string) {
  if (!from) throw new Problem(400, 'invalid', cliSays.setup.needsFrom({ version: VERSION }));
  const dir = subfolder && ` --dir ${quoted(subfolder)}`;
  return {
    install: `npm install --prefix "$HOME/zeus" ${quoted(from)}`,
    verify: `ZEUS_SANDBOX=off "$HOME/zeus/node_modules/.bin/zeus" verify HEAD --base "origin/$ZEUS_BASE"${dir} --annotate ${ci}`,
  };
}

function workflowFor(site: Site): string {
  const { install, verify } = commandsOf(site, 'github');
  return `# ${MARK}.
name: Zeus
on: pull_request
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: \${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      # Zeus needs Node 20.19 or later. Install the project's own toolchain here too.
      - name: Install Zeus
        run: |
          ${install}
      - name: Verify
        env:
          ZEUS_BASE: \${{ github.base_ref }}
        run: |
          ${verify} || [ $? -eq ${EXIT.partial} ]
`;
}

export const github: Integration = {
  next: cliSays.setup.ci,
  isShared: true,
  edits(site) {
    const path = join(site.repo, '.github/workflows/zeus.yml');
    return [ownFile(path, () => workflowFor(site))];
  },
};

const readYaml = (text: string) => parseYaml(text, { logLevel: 'error' });

/** A job for merge requests alone would start a pipeline that hides the branch's, so it joins those that there are. */
function jobFor(site: Site, pipeline: string): string {
  const { install, verify } = commandsOf(site, 'gitlab');
  const stages: unknown[] = [readYaml(pipeline)?.stages ?? 'test'].flat(2);
  return `zeus-verify:
  stage: ${JSON.stringify(stages.includes('test') ? 'test' : stages.findLast((name) => name !== '.post'))}
  # Zeus needs git and Node 20.19 or later. Name an image that has the project's own toolchain too.
  image: node:22
  needs: []
  rules:
    - if: ${/merge_request/i.test(pipeline) ? '$CI_MERGE_REQUEST_IID' : '$CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH'}
  variables:
    GIT_DEPTH: "0"
  script:
    - |
      ${install}
      ZEUS_BASE="\${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}"
      git fetch origin "+refs/heads/$ZEUS_BASE:refs/remotes/origin/$ZEUS_BASE"
      ${verify} || exit $?
  allow_failure:
    exit_codes: ${EXIT.partial}
  artifacts:
    when: always
    reports:
      codequality: ${GITLAB_REPORT}`;
}

export const gitlab: Integration = {
  next: cliSays.setup.ci,
  isShared: true,
  edits(site) {
    const path = join(site.repo, '.gitlab-ci.yml');
    return [blockIn(path, (pipeline) => jobFor(site, pipeline), validAs(path, 'YAML', readYaml))];
  },
};
