import { createHash } from 'node:crypto';
import { parse as parseYaml, stringify } from 'yaml';
import { z } from 'zod';
import { messageOf } from '../problem.ts';
import { type Section, TIERS } from '../rules/task.ts';
import { oneLine } from './markdown.ts';
import { headingsOf, stepsOf } from './outline.ts';

/** Front matter, also when empty lines or a title come before it. */
const FRONT_MATTER = /^\s*(?<title>(?:[^\n]+\n\s*){1,3}?)??-{3,}[ \t]*\n(?<yaml>[\s\S]*?)^-{3,}[ \t]*$/my;
const KNOWN_FIELD = /^\s*(title|files|depends[-_ ]?on|specialty|tier|verify)\s*:/im;
const NOTHING = /^(none|null|~|-|없음|)$/i;
const MAX_TITLE_LENGTH = 200;

const text = z.string().trim().default('');
const list = z
  .union([z.array(z.string()), z.string().transform((line) => line.split(/,|(?:^|\s)[*+•]\s/))])
  .default([])
  .transform((items) => [...new Set(items.map((item) => item.trim()))].filter((item) => !NOTHING.test(item)));

const fieldsSchema = z.object({
  title: text,
  files: list,
  dependson: list,
  specialty: text,
  tier: text.transform((tier) => tier.toLowerCase() || 'standard').pipe(z.enum(TIERS)),
  verify: text,
});

function readFields(yaml: string) {
  // Everything is read as text, so that `01` stays `01`. A list may have any of Markdown's bullets.
  const fields = parseYaml(yaml.replace(/^([ \t]*)[*+•] /gm, '$1- '), { schema: 'failsafe' }) ?? {};
  const named = Object.entries(z.record(z.string(), z.unknown()).parse(fields));
  return fieldsSchema.parse(
    Object.fromEntries(named.map(([name, value]) => [name.toLowerCase().replace(/[-_ ]/g, ''), value])),
  );
}

/** Reads one `sections/<key>.md`. Throws an error that names the cause. */
export function parseSection(key: string, source: string): Section {
  const content = source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  if (!content.trim()) throw new Error('The file is empty.');
  FRONT_MATTER.lastIndex = 0;
  const match = FRONT_MATTER.exec(content);
  const { title = '', yaml = '' } = match?.groups ?? {};
  const hasFields = match !== null && KNOWN_FIELD.test(yaml);
  if (!hasFields && /^\s*depends[-_ ]?on\s*:/im.test(content)) {
    throw new Error('"dependsOn" must be in front matter, between two lines of "---" at the top of the file.');
  }
  try {
    const fields = readFields(hasFields ? yaml : '');
    const body = hasFields ? `${title}\n${content.slice(match[0].length)}` : content;
    return {
      key,
      title: oneLine(fields.title || headingsOf(body)[0] || key).slice(0, MAX_TITLE_LENGTH),
      files: fields.files,
      dependsOn: fields.dependson,
      specialty: oneLine(fields.specialty).toLowerCase() || 'general-purpose',
      tier: fields.tier,
      steps: stepsOf(body),
      digest: createHash('sha256')
        .update(oneLine(content.replace(/\[[xX~]\]/g, '[ ]')))
        .digest('hex')
        .slice(0, 16),
      verify: NOTHING.test(fields.verify) ? null : fields.verify,
    };
  } catch (error) {
    throw new Error(
      `Its front matter is not valid: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

export function renderSection({ title, files, dependsOn, specialty, tier, verify }: Section, body: string): string {
  const fields = { title, files, dependsOn, specialty, tier, verify: verify ?? undefined };
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${body}\n`;
}
