// A verdict in the forms that a CI service shows on a pull request's lines.

import { appendFile, writeFile } from 'node:fs/promises';
import { fenced } from '../../../lib/core/messages/markdown.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { digestOf } from '../../../lib/project/checks/stacks/stack.ts';
import { startingEnv } from '../../../lib/system/machine/installation.ts';
import { spoken } from '../../language.ts';
import { tell } from '../../terminal.ts';
import { remarksIn, text } from './text.ts';

export const GITLAB_REPORT = 'zeus-code-quality.json';

const GITHUB_LEVELS = { breaks: 'error', unproved: 'warning', note: 'notice' };
const GITLAB_LEVELS = { breaks: 'critical', unproved: 'major', note: 'info' };

async function github(run: RunJson): Promise<void> {
  for (const { weight, file, line, text: said } of remarksIn(run)) {
    const place = [file && `file=${file.replace(/[%\r\n:,]/g, encodeURIComponent)}`, file && line && `line=${line}`];
    const properties = ['title=Zeus', ...place].filter(Boolean).join(',');
    tell(`::${GITHUB_LEVELS[weight]} ${properties}::${said.replace(/[%\r\n]/g, encodeURIComponent)}`);
  }
  const summary = startingEnv.GITHUB_STEP_SUMMARY;
  if (summary) await appendFile(summary, `### Zeus\n\n${fenced(spoken(text.brief?.(run) ?? ''))}\n`);
}

/** GitLab drops a finding that has no place, so one about the whole change is put on the pipeline's file. */
function gitlab(run: RunJson): Promise<void> {
  const findings = remarksIn(run).map(({ weight, file, line, text: description }) => ({
    description,
    check_name: 'zeus',
    fingerprint: digestOf(JSON.stringify([file, line, description])),
    severity: GITLAB_LEVELS[weight],
    location: { path: file ?? '.gitlab-ci.yml', lines: { begin: line ?? 1 } },
  }));
  return writeFile(GITLAB_REPORT, `${JSON.stringify(findings, null, 2)}\n`);
}

export const ANNOTATORS = { github, gitlab };
