import { installedToolchains } from '../../../checks/stacks/toolchains.ts';
import { attachedFiles, filesFrom, type Wanted } from '../../../jobs/attached.ts';
import { type JobContext, ownTask } from '../../../jobs/context.ts';
import { english } from '../../../messages/index.ts';
import { code, fenced } from '../../../messages/markdown.ts';
import type { Briefing } from '../../../prompts/prompt.ts';
import { EVIDENCE } from '../../../rules/paths.ts';
import { makesPlan } from '../../../rules/roles.ts';
import { blemishesOf, breakagesOf, handoverOf, pagesOf, picturesOf } from '../pages.ts';
import { buildView, templateFor } from '../prompt-view.ts';
import { isPageRepair } from '../rules/pages.ts';
import { buildOf } from '../state.ts';

const SNAPSHOT_QUOTED = 3000;
const SERVER_LOG = `${EVIDENCE}/server.log`;

/** What the last test run left of the scenarios that a repair is for: files for the agent, and excerpts for its prompt. */
async function repairBriefing(context: JobContext) {
  const { scenarios, log } = context.run.tests;
  const wanted = scenarios.filter(({ id }) => ownTask(context).scenarios?.includes(id));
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
async function pagesBriefing(context: JobContext) {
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

export async function brief(context: JobContext): Promise<Briefing> {
  const [{ run }, task] = [context, ownTask(context)];
  const isOfPages = isPageRepair(task) || task.turn.purpose === 'inspect';
  const given: Briefing = isOfPages
    ? await pagesBriefing(context)
    : task.scenarios
      ? await repairBriefing(context)
      : {};
  const attached = await attachedFiles(context, buildOf(run).attachments);
  const toolchains = makesPlan(task) ? await installedToolchains() : [];
  return {
    ...given,
    attachments: { ...attached, ...given.attachments },
    template: templateFor(task),
    view: { ...buildView(run, task, toolchains), attached: Object.keys(attached).map(code).join(', '), ...given.view },
  };
}
