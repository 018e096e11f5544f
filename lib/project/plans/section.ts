import { createHash } from 'node:crypto';
import { stringify } from 'yaml';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { oneLine } from '../../core/messages/markdown.ts';
import { causeOf, Fault } from '../../core/messages/problem.ts';
import { withoutCodes } from '../../core/messages/terminal-codes.ts';
import type { Section } from '../../core/rules/state/task.ts';
import { type Fields, listIn, splitFrontMatter } from './front-matter.ts';
import { complaintOf, oneOf, squeezed } from './loose.ts';
import { headingsOf, stepsOf } from './outline.ts';

const NOTHING = /^\(?(none|null|n\/a|~|-|—|\[\s*\]|없음|)\)?\.?$/i;
const MAX_TITLE_LENGTH = 200;
const DEPENDENCY_LINE = /^[\s>*+•"'`#-]*depends[-_ ]?on[*"'`]*\s*[:：][*\s]*(.*)/im;
export const MISPLACED = say.work.misplacedDependencies;

const tierSchema = oneOf('tier', {
  fast: 'quick simple easy low light haiku',
  standard: 'normal default medium sonnet',
  deep: 'complex hard high heavy opus',
});

const textOf = (value: Fields['title'] = '') => [value].flat().join(', ').trim();

const listOf = (value: Fields['files'] = []) =>
  [...new Set(Array.isArray(value) ? value : listIn(value))].filter((item) => !NOTHING.test(item));

/** Several commands must all pass. `[ -f x ]` is a command, and no list. */
function commandOf(value: Fields['verify'] = ''): string | null {
  const isList = Array.isArray(value) || /^\[(?![[ ]).*\]$/.test(value);
  const command = isList ? listOf(value).join(' && ') : textOf(value);
  return NOTHING.test(command) ? null : command;
}

function split(source: string) {
  const content = squeezed(withoutCodes(source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')));
  return { content, ...splitFrontMatter(content) };
}

/** Whether a section's text names dependencies, and its front matter does not. */
export function hidesDependencies(source: string): boolean {
  const { fields, body } = split(source);
  const [, named = ''] = DEPENDENCY_LINE.exec(body) ?? [];
  return fields?.dependsOn === undefined && !NOTHING.test(named.trim());
}

function read(key: string, source: string): Section {
  const { content, fields, body } = split(source);
  if (!fields && /^\s*depends[-_ ]?on\s*:/im.test(content)) throw new Fault(MISPLACED);
  return {
    key,
    title: oneLine(textOf(fields?.title) || headingsOf(body)[0] || key).slice(0, MAX_TITLE_LENGTH),
    files: listOf(fields?.files),
    dependsOn: listOf(fields?.dependsOn),
    specialty: oneLine(textOf(fields?.specialty)).toLowerCase() || 'general-purpose',
    tier: tierSchema.parse(textOf(fields?.tier) || 'standard'),
    steps: stepsOf(body),
    digest: createHash('sha256')
      .update(oneLine(content.replace(/\[[xX~]\]/g, '[ ]')))
      .digest('hex')
      .slice(0, 16),
    verify: commandOf(fields?.verify),
  };
}

/** Reads one `sections/<key>.md`. Throws an error that names the cause. */
export function parseSection(key: string, source: string): Section {
  if (!source.trim()) throw new Fault(say.work.fileEmpty);
  try {
    return read(key, source);
  } catch (error) {
    throw new Fault(
      say.work.badFrontMatter({ cause: error instanceof z.ZodError ? complaintOf(error) : causeOf(error) }),
    );
  }
}

export function renderSection({ title, files, dependsOn, specialty, tier, verify }: Section, body: string): string {
  const fields = { title, files, dependsOn, specialty, tier, verify: verify ?? undefined };
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${body}\n`;
}
