import { type JobContext, ownTask } from '../../../jobs/job-context.ts';
import { EVIDENCE } from '../../../rules/paths.ts';
import { readArtifact } from '../../../store/artifacts.ts';

const SNAPSHOT_QUOTED = 3000;

/** What the last test run left of the scenarios that a repair is for: files for the agent, and excerpts for its prompt. */
export async function repairBriefing(context: JobContext) {
  const { engine, run } = context;
  const wanted = run.tests.scenarios.filter(({ id }) => ownTask(context).scenarios?.includes(id));
  const attachments: Record<string, Buffer> = {};
  const attach = async (artifact: string | null | undefined, name: string) => {
    if (artifact) attachments[`${EVIDENCE}/${name}`] = await readArtifact(engine.db, run.id, artifact);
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
