import { installedToolchains } from '../../../checks/stacks/toolchains.ts';
import { type JobContext, ownTask } from '../../../jobs/context.ts';
import { english } from '../../../messages/index.ts';
import type { Briefing } from '../../../prompts/prompt.ts';
import { EVIDENCE } from '../../../rules/paths.ts';
import { makesPlan } from '../../../rules/roles.ts';
import { blemishesOf, breakagesOf, pagesOf, picturesOf } from '../pages.ts';
import { buildView, templateFor } from '../prompt-view.ts';
import { isPageRepair } from '../rules/pages.ts';

const SNAPSHOT_QUOTED = 3000;

/** What the last test run left of the scenarios that a repair is for: files for the agent, and excerpts for its prompt. */
async function repairBriefing(context: JobContext) {
  const { artifacts, run } = context;
  const wanted = run.tests.scenarios.filter(({ id }) => ownTask(context).scenarios?.includes(id));
  const attachments: Record<string, Buffer> = {};
  const attach = async (artifact: string | null | undefined, name: string) => {
    if (artifact) attachments[`${EVIDENCE}/${name}`] = await artifacts.read(artifact);
  };
  for (const { id, screenshot, snapshot } of wanted) {
    await attach(screenshot, `${id}.png`);
    await attach(snapshot, `${id}-page.txt`);
  }
  await attach(run.tests.log, 'server.log');
  const documents = Object.entries(attachments)
    .filter(([name]) => name.endsWith('-page.txt'))
    .map(([name, bytes]) => ({ name, text: bytes.toString().slice(0, SNAPSHOT_QUOTED).trimEnd() }));
  return { attachments, documents };
}

/** The screenshots of the last visit, for whoever judges or mends the pages. */
async function pagesBriefing({ artifacts, run }: JobContext) {
  const attachments: Record<string, Buffer> = {};
  const pages = (pagesOf(run) ?? []).flatMap(({ path, isEmpty, desktop, phone }) =>
    desktop && phone ? { path, isEmpty, desktop: `${EVIDENCE}/${desktop}`, phone: `${EVIDENCE}/${phone}` } : [],
  );
  for (const name of [...picturesOf(run), run.tests.log ?? []].flat())
    attachments[`${EVIDENCE}/${name === run.tests.log ? 'server.log' : name}`] = await artifacts.read(name);
  const measured = [...breakagesOf(run), ...blemishesOf(run)].map((one) => english(one));
  return { attachments, view: { pages, measured } };
}

export async function brief(context: JobContext): Promise<Briefing> {
  const task = ownTask(context);
  const isOfPages = isPageRepair(task) || task.turn.purpose === 'inspect';
  const given: Briefing = isOfPages
    ? await pagesBriefing(context)
    : task.scenarios
      ? await repairBriefing(context)
      : {};
  return {
    ...given,
    template: templateFor(task),
    view: { ...buildView(context.run, makesPlan(task) ? await installedToolchains() : []), ...given.view },
  };
}
