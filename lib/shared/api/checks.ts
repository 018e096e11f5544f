import { z } from 'zod';
import { SKIP_REASONS } from '../../project/checks/sources/source.ts';

export const checkReportSchema = z.object({
  ready: z
    .boolean()
    .describe('It installs, its tools are there, and a check would show a mistake. Old failures do not count.'),
  dir: z.string(),
  commit: z.string().describe('What was checked. Uncommitted changes were not.'),
  install: z.object({ command: z.string(), ok: z.boolean(), output: z.string() }).nullable(),
  checks: z.array(
    z.object({
      command: z.string(),
      source: z.string().describe('The file that it comes from, or `stack` for one that Zeus worked out.'),
      ok: z.boolean(),
      failures: z.array(z.string()).describe('Each failed test or diagnostic.'),
      passed: z.int().describe('How many tests are known to have passed.'),
      works: z.boolean().describe('Whether it would show a new failure.'),
      output: z.string(),
    }),
  ),
  skipped: z
    .array(z.object({ command: z.string(), source: z.string(), why: z.enum(SKIP_REASONS) }))
    .describe('What the repository says to run, and Zeus does not.'),
  problems: z.array(z.string()).describe('A missing tool, a wrong version, or nothing to check with.'),
});
export type CheckReport = z.infer<typeof checkReportSchema>;
