import { z } from 'zod';
import { messageOf } from '../problem.ts';
import type { Judgement } from '../rules/jobs.ts';
import { scenarioIdOf } from './scenarios.ts';

const MAX_TEXT = 10_000;
const MAX_FINDINGS = 50;

const text = z.string().transform((value) => value.trim().slice(0, MAX_TEXT));
const optionalText = text.nullish().transform((value) => value ?? '');
const word = <T extends string>(...words: [T, ...T[]]) =>
  z
    .string()
    .transform(
      (value) =>
        words.find((known) => known.toLowerCase() === value.trim().toLowerCase().replace(/[ -]/g, '_')) ?? value,
    )
    .pipe(z.enum(words));

const SEVERITIES = ['critical', 'major', 'minor'] as const;
const findingSchema = z.object({
  severity: word(...SEVERITIES),
  security: z.boolean().nullish().transform(Boolean),
  file: optionalText.transform((file) => file || null),
  line: z.coerce.number().int().positive().nullable().catch(null),
  issue: text.pipe(z.string().min(1)),
  fix: optionalText,
});

const SCHEMAS = {
  reviewer: z.object({
    findings: z
      .array(findingSchema)
      .transform((all) =>
        all.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)).slice(0, MAX_FINDINGS),
      ),
  }),
  architect: z.object({
    verdict: word('APPROVED', 'NEEDS_REVISION', 'REJECTED'),
    notes: optionalText,
    fault: word('test', 'code')
      .nullish()
      .transform((fault) => fault ?? undefined),
    scenarios: z
      .array(z.string().transform((id) => scenarioIdOf(id) ?? id))
      .optional()
      .catch(undefined),
  }),
};

/** Reads what a judging role wrote to its verdict file. Where that is no verdict, `problem` says why. */
export function parseJudgement(
  role: keyof typeof SCHEMAS,
  source: string | null,
): { judgement: Judgement | null; problem: string } {
  if (source === null) return { judgement: null, problem: 'The verdict file was not written.' };
  try {
    return { judgement: SCHEMAS[role].parse(JSON.parse(source)), problem: '' };
  } catch (error) {
    return {
      judgement: null,
      problem: `The verdict is malformed: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    };
  }
}

/** What a working role wrote to the same file to say that it can't go on. */
export const blockerSchema = z.object({ blocked: text.pipe(z.string().min(1)) });
