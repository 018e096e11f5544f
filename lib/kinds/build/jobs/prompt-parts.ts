import type { PromptParts } from '../../../agents/prompts/prompt.ts';
import { english } from '../../../core/messages/index.ts';
import { code, fenced } from '../../../core/messages/markdown.ts';
import { EVIDENCE } from '../../../core/rules/paths.ts';
import { makesPlan } from '../../../core/rules/roles.ts';
import { specAs } from '../../../core/rules/variants.ts';
import { installedToolchains } from '../../../project/checks/stacks/toolchains.ts';
import { attachedFiles, filesFrom, type Wanted } from '../../../shared/jobs/attached.ts';
import { ownTask } from '../../../shared/jobs/context.ts';
import { blemishesOf, breakagesOf, handoverOf, pagesOf, picturesOf } from '../pages.ts';
import { buildView, templateFor } from '../prompt-view.ts';
import { isPageRepair } from '../rules/pages.ts';
import type { BuildContext } from '../state.ts';

const SNAPSHOT_QUOTED = 3000;
const SERVER_LOG = `${EVIDENCE}/server.log`;

/** What the last test run left of the scenarios that a repair is for: files for the agent, and excerpts for its prompt. */
async function repairParts(context: BuildContext) {
  const { scenarios, log } = context.run.tests;
  const wanted = scenarios.filter(({ id }) => specAs(ownTask(context), 'repair')?.scenarios.includes(id));
  const attachments = await filesFrom(context, [
    ...wanted.flatMap(
      ({ id, screenshot, snapshot }): Wanted => [
        [`${EVIDENCE}/${id}.png`, screenshot],
        [`${EVIDENCE}/${id}-page.txt`, snapshot],
      ],
    ),
    [SERVER_LOG, log],
  ]);
  const documents = Object.entries(attachments)
    .filter(([name]) => name.endsWith('-page.txt'))
    .map(([name, bytes]) => ({ name, text: bytes.toString().slice(0, SNAPSHOT_QUOTED).trimEnd() }));
  return { attachments, documents, view: { evidence: Object.keys(attachments).map(code).join(', ') } };
}

/** The screenshots of the last visit, for whoever judges or mends the pages. */
async function pagesParts(context: BuildContext) {
  const { run } = context;
  const pages = (pagesOf(run) ?? []).flatMap(({ path, isEmpty, desktop, phone }) =>
    desktop && phone ? { path, isEmpty, desktop: `${EVIDENCE}/${desktop}`, phone: `${EVIDENCE}/${phone}` } : [],
  );
  const pictures: Wanted = picturesOf(run).map((name) => [`${EVIDENCE}/${name}`, name]);
  const measured = [...breakagesOf(run), ...blemishesOf(run)].map((one) => english(one));
  const { cause, output } = handoverOf(run) ?? {};
  const readme = cause && { output: output && fenced(output) };
  return {
    attachments: await filesFrom(context, [...pictures, [SERVER_LOG, run.tests.log]]),
    view: { pages, measured, readme },
  };
}

export async function promptParts(context: BuildContext): Promise<PromptParts> {
  const [{ run }, task] = [context, ownTask(context)];
  const isOfPages = isPageRepair(task) || task.spec.type === 'inspection';
  const given: PromptParts = isOfPages
    ? await pagesParts(context)
    : task.spec.type === 'repair'
      ? await repairParts(context)
      : {};
  const attached = await attachedFiles(context, run.own.attachments);
  const toolchains = makesPlan(task) ? await installedToolchains() : [];
  return {
    ...given,
    attachments: { ...attached, ...given.attachments },
    template: templateFor(task),
    parse: run.own.parse,
    view: { ...buildView(run, task, toolchains), attached: Object.keys(attached).map(code).join(', '), ...given.view },
  };
}
