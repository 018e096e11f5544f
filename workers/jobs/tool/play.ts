import type { ToolResult } from '../../../lib/agents/tool/tools.ts';
import { english } from '../../../lib/core/messages/index.ts';
import { serverLogOf } from '../../../lib/core/rules/pages.ts';
import { VERDICT_FILE } from '../../../lib/core/rules/paths.ts';
import { SIDES } from '../../../lib/core/rules/state/pages.ts';
import { playBeforeAndAfter } from '../../../lib/shared/jobs/before-and-after.ts';
import { declaredSoFar, handOver, type Subject } from './subject.ts';

const WHERE = { before: 'Without your change', after: 'With it' };

export async function runPlayTool(subject: Subject): Promise<ToolResult> {
  const { context, base, commit } = subject;
  const { access, scenarios, problem } = await declaredSoFar(subject);
  if (problem || scenarios.length === 0)
    return { ok: false, text: problem ? english(problem) : `First write "scenarios" to ${VERDICT_FILE}.` };
  const commits = { before: base, after: commit };
  const pages = await playBeforeAndAfter(context, { commits, access, scenarios, worktrees: 'trial' });

  const [told, pictures]: [string[], Buffer[]] = [[], []];
  for (const [index, page] of pages.entries()) {
    told.push(`\n${page.title}: ${page.isProof ? 'it shows your change' : 'it proves nothing'}.`);
    for (const side of SIDES) {
      const png = await context.artifacts.find(page[side] ?? '');
      const path = png && (await handOver(subject, `scenario-${index + 1}-${side}.png`, png));
      if (png && side === 'after') pictures.push(png);
      told.push(
        `- ${WHERE[side]}: ${english(page.problems?.[side] ?? 'Every step passes.')}${path ? ` (${path})` : ''}`,
      );
    }
    const flaws = [...(page.faults ?? []), ...(page.blemishes ?? [])].filter((one) => one !== page.problems?.after);
    told.push(...flaws.map((flaw) => `- New: ${english(flaw)}`));
  }
  told.push(...serverLogOf(pages).map(english));
  const ok = pages.every(({ after, faults = [], blemishes = [] }) => after && faults.length + blemishes.length === 0);
  return { ok, text: told.join('\n').trim(), pictures };
}
