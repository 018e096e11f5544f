import type { ToolResult } from '../../../lib/agents/tool/tools.ts';
import { english } from '../../../lib/core/messages/index.ts';
import { pathIn } from '../../../lib/core/rules/page-steps.ts';
import type { App } from '../../../lib/project/apps/with-app.ts';
import { requireChromium } from '../../../lib/project/browser/chromium.ts';
import { aboutFlaw, isBreaking } from '../../../lib/project/browser/pages/flaws.ts';
import { visitSignedIn } from '../../../lib/shared/jobs/browsing.ts';
import { namedChromium } from '../../../lib/shared/jobs/context.ts';
import { declaredSoFar, handOver, type Subject, withItsApp } from './subject.ts';

const TREE_QUOTED = 8000;

const section = (title: string, lines: string[]) =>
  lines.length > 0 ? [title, ...lines.map((line) => `- ${line}`)].join('\n') : [];

export async function runLookTool(subject: Subject, given = '/'): Promise<ToolResult> {
  const { context } = subject;
  const path = pathIn(given);
  const chromium = await requireChromium(namedChromium(context));
  const { access, problem } = await declaredSoFar(subject);
  if (problem) return { ok: false, text: english(problem) };

  async function look(app: App): Promise<ToolResult> {
    const {
      refusal,
      visits: [visit],
    } = await visitSignedIn(context, chromium, app, access.signIn, [path]);
    if (refusal) return { ok: false, text: english(refusal) };
    const { status, endedAt = path, flaws = [], logged = [], tree, pictures = {} } = visit ?? {};
    const shots = Object.entries<string>(pictures).map(([screen, data]) => ({
      screen,
      png: Buffer.from(data, 'base64'),
    }));
    const files = await Promise.all(shots.map(({ screen, png }) => handOver(subject, `look-${screen}.png`, png)));
    const told = (breaking: boolean) =>
      flaws.filter((flaw) => isBreaking(flaw) === breaking).map((flaw) => english(aboutFlaw(flaw)));
    const text = [
      `${path}${endedAt === path ? '' : ` led to ${endedAt}, which`} answered ${status ?? 'nothing'}.`,
      section('Broken:', told(true)),
      section('To improve:', told(false)),
      section('Console errors:', logged),
      section('Screenshots:', files),
      tree === undefined ? 'There was no HTML page to look at.' : `Accessibility tree:\n${tree.slice(0, TREE_QUOTED)}`,
    ];
    const ok = Boolean(status && status < 400) && !flaws.some(isBreaking);
    return { ok, text: text.flat().join('\n\n'), pictures: shots.map(({ png }) => png) };
  }
  return withItsApp(subject, look, access.seed);
}
