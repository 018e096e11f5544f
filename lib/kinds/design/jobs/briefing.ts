import { conventionsOf, wholeDocuments } from '../../../jobs/conventions.ts';
import type { JobContext } from '../../../jobs/job-context.ts';
import { ATTACHMENTS } from '../../../rules/paths.ts';
import { readArtifact } from '../../../store/artifacts.ts';
import { storedBaseline } from '../baseline.ts';
import { designOf, iterationArtifacts } from '../state.ts';

/** The pictures, the comparison and the project's rules, for a step's agent. */
export async function designBriefing(context: JobContext) {
  const { engine, run } = context;
  const { baseline, iterations, current, rules } = designOf(run);
  const { number = 0 } = iterations.slice(0, current + 1).findLast(({ rates }) => rates) ?? {};
  const names = iterationArtifacts(number);
  const read = (name: string) => readArtifact(engine.db, run.id, name);
  const { png, context: source } = await storedBaseline(engine.db, run.id, baseline.version);
  return {
    comparison: JSON.parse((await read(names.comparison)).toString()),
    documents: await wholeDocuments(context, [...(await conventionsOf(context)), ...rules]),
    attachments: {
      [`${ATTACHMENTS}/baseline.png`]: png,
      [`${ATTACHMENTS}/page.png`]: await read(names.page),
      [`${ATTACHMENTS}/diff.png`]: await read(names.diff),
      ...(source !== null && { [`${ATTACHMENTS}/source.txt`]: Buffer.from(source) }),
    },
  };
}
