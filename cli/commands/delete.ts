import type { ProjectJson } from '../../lib/api/project.ts';
import { Problem } from '../../lib/messages/problem.ts';
import { EXIT } from '../exit-codes.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest } from '../terminal.ts';

/** The server is held to what was listed, whatever has changed since. */
export function deleteRun(id: string, options: { yes?: boolean; json?: boolean }): Promise<number> {
  return withSession('read', onStopRequest(), async ({ client }) => {
    const { dir, branch } = await client.run(id);
    const path = `/runs/${encodeURIComponent(id)}`;
    const { ownsFolder, ownsBranch } = (await client.call<ProjectJson>('GET', `${path}/project`)).body;
    const goes = [
      "the run's record, its report and any work that did not land",
      ownsFolder ? `the whole folder ${dir}` : ownsBranch && `the branch ${branch}`,
    ]
      .filter(Boolean)
      .join('; ');
    const stays = ownsFolder ? '' : `\nKept: the folder ${dir}${ownsBranch ? '' : ` and the branch ${branch}`}.`;
    if (!options.yes) throw new Problem(400, 'unconfirmed', `This would delete ${goes}.${stays}\nAdd --yes to do it.`);
    const { body } = await client.call(
      'DELETE',
      ownsFolder ? path : `${path}?keep=${ownsBranch ? 'folder' : 'branch'}`,
    );
    answer(options, body, `Deleted ${goes}.${stays}`);
    return EXIT.ok;
  });
}
