import { diffOf } from '../../../git/git.ts';
import { changeRefs, verifying } from '../../../git/refs.ts';
import { type JobContext, ownTask, ownWorkRef } from '../../../jobs/context.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { spotsOf } from '../state.ts';

/** Puts a commit that a command or another run has made on its task's ref. */
export async function takeUp(context: JobContext): Promise<JobResults['take_up']> {
  const [{ run, pool, custody }, { key }] = [context, ownTask(context)];
  const work = spotsOf(run).find(({ item }) => item.tasks?.includes(key))?.item.work;
  if (!work) throw new Error(`Task ${key} has no commit to take up.`);
  await custody.take();
  await changeRefs(pool.repo, [...verifying(custody.holder), `update ${ownWorkRef(context)} ${work.commit}`]);
  return { task: key, diff: await diffOf(pool.repo, work.commit) };
}
