import { ATTACHMENTS } from '../../../lib/documents/paths.ts';
import { storedBaseline } from '../../../lib/engine/design/baseline.ts';
import { designOf, iterationArtifacts } from '../../../lib/rules/design.ts';
import { readArtifact } from '../../../lib/store/artifacts.ts';
import type { JobContext } from '../../job-context.ts';
import { conventionsOf, wholeDocuments } from '../conventions.ts';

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
