// Zeus's client for a stand-in, with one pull request there and no Zeus around it.
import { randomUUID } from 'node:crypto';
import { github } from '../../../lib/project/forges/github/index.ts';
import { gitlab } from '../../../lib/project/forges/gitlab/index.ts';
import { gitHub } from './github.ts';
import { gitLab } from './gitlab.ts';

const FORGES = { GitHub: [gitHub, github], GitLab: [gitLab, gitlab] };

export async function pullOn(name, { access = {}, rules = {} } = {}) {
  const [standIn, clientOf] = FORGES[name];
  const forge = await standIn();
  const { world } = forge;
  // The client remembers a token's answers, and no real token turns into another kind.
  world.token = randomUUID();
  Object.assign(world.access, access);
  Object.assign(world.rules, rules);
  const tree = world.git('hash-object', '-w', '-t', 'tree', '/dev/null');
  function push(branch, parent = branch) {
    const commit = world.git('commit-tree', tree, ...(parent ? ['-p', parent] : []), '-m', `Commit ${world.id()}`);
    world.git('update-ref', `refs/heads/${branch}`, commit);
    return commit;
  }
  push('main', null);
  const head = push('work', 'main');
  const pull = world.add({ by: 'owner', title: 'Work', body: '', branch: 'work', base: 'main' });
  const client = clientOf({ url: world.url, token: world.token, path: 'team/calc', headPath: 'team/calc' });
  return {
    ...{ forge, world, client, head, pull, push },
    job: (jobName, word, more = {}) => forge.report(head, false, '', { name: jobName, word, ...more }),
    gate: async (isForMerge) => client.gate(await client.pull(1), isForMerge),
    /** By name. */
    states: async (commit = head) =>
      Object.fromEntries((await client.ci(commit, 1)).jobs.map((job) => [job.name, job.state])),
    async standings() {
      const { comments } = await client.discussion(1);
      const standings = {};
      for (const { author } of comments) standings[author.login] = await client.standingOf(author);
      return standings;
    },
    /** What it can't do, or can't tell, with the reason. */
    lacks: async () => Object.entries(await client.abilities()).filter(([, { can }]) => can !== true),
  };
}
