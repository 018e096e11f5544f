import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { queueUp } from '../support/batches.ts';
import { landings, server, sharedFleet, worker } from '../support/fleet/fleet.ts';
import { newFolder } from '../support/fleet/machine.ts';
import { doTask, SITE, siteScript, TOOL, toolScript } from '../support/projects.ts';
import { milestoneIn, planned, writeNamed } from '../support/repositories.ts';
import { CHROMIUM, editByHand, gate, git, never, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { HOLLOW, SHOP, TAXED } from '../support/shop.ts';

const fleet = sharedFleet(server('east', '--slots', '0'), server('west', '--slots', '0'), worker('w1', '--slots', '6'));
beforeEach(() => fleet.ready());

test('a site is built and tested on a worker, and any server gives its evidence, diff and code', async () => {
  const { east, west } = fleet;
  // The worker has nothing at this path.
  const chromium = newFolder();
  symlinkSync(CHROMIUM, east.root + chromium);
  const run = await east.build({ description: SITE, chromium, ...scriptedAgent(siteScript()).request });

  expect(run).toMatchObject({ result: 'SUCCESS', tasks: [{ worker: 'w1' }] });
  expect(await west.report(run.id)).toMatch(/\| proved \| QA-01 \|/);
  const [{ name }] = await fleet.postgres.sql(
    `SELECT name FROM zeus_artifacts WHERE run_id = $1 AND name LIKE '%.png'`,
    [run.id],
  );
  const get = (path) => west.api('GET', `/runs/${run.id}/${path}`);
  expect((await get(`artifacts/${encodeURIComponent(name)}`)).body.slice(1, 4)).toBe('PNG');
  expect(JSON.stringify((await get('tasks/01-site/diff')).body)).toContain('+Hello');
  expect((await get('project.zip')).body).toMatch(/^PK.*home\.txt/s);

  await east.kill();
  expect(await get('project.zip')).toMatchObject({ status: 503, body: { code: 'home_away' } });
  expect((await get('report')).status).toBe(200);
});

test("a milestone in a subfolder of the user's repository is done on a worker, which sees no other branch", async () => {
  const { east } = fleet;
  const repo = newFolder();
  const dir = join(repo, 'web');
  writeFiles(east.root + dir, planned('- [ ] Write a.txt\n- [ ] Write b.txt\n'));
  for (const args of ['init -q', 'add --all', 'commit -qm Start', 'branch private']) east.git(repo, ...args.split(' '));
  const [working, looked] = [gate(), gate()];
  const implementer = (turn) => {
    working.open();
    return looked.opened.then(() => writeNamed(turn));
  };
  const { id } = await east.start({ ...milestoneIn(dir, scriptedAgent({ implementer })), apply: true });
  await working.opened;
  const [mirror] = fleet.w1.exec('find', join(fleet.w1.home, 'mirrors', id), '-name', 'objects', '-prune').split('\n');
  const refs = fleet.w1.git(join(mirror, '..'), 'for-each-ref');
  const refused = await Promise.all(
    [{}, { authorization: `Bearer ${east.token}` }].map(
      async (headers) => (await fetch(`${east.url}/git/${id}/info/refs?service=git-upload-pack`, { headers })).status,
    ),
  );
  looked.open();

  expect((await east.settled(id)).result).toBe('SUCCESS');
  expect(east.read(dir, 'milestone.md')).toContain('- [x] Write a.txt\n- [x] Write b.txt\n');
  expect(refs).toMatch(/refs\/heads\/zeus/);
  expect(refs).not.toContain('private');
  expect(refused).toEqual([403, 403]);
  await expect.poll(() => fleet.w1.list(fleet.w1.home, 'mirrors')).toEqual([]);
});

test("a worker verifies the files on disk, and its fix is taken over on the project's machine", async () => {
  const [{ east }, dir, working] = [fleet, newFolder(), gate()];
  writeFiles(east.root + dir, SHOP);
  for (const args of ['init -q', 'add --all', 'commit -qm Start']) east.git(dir, ...args.split(' '));
  writeFiles(east.root + dir, HOLLOW);
  const agent = scriptedAgent({ implementer: ({ nth }) => (nth === 1 ? (working.open() ?? never()) : undefined) });
  const { id } = await east.start({ kind: 'verify', dir, fix: true, ...agent.request });
  await working.opened;
  await east.api('POST', `/runs/${id}/takeover`, {});
  const { takeover } = (await east.until(id, ({ tasks }) => tasks[1].takeover)).tasks[1];
  await editByHand(east.root + takeover.dir, {
    'src/price.js': TAXED['src/price.js'],
    'test/more.test.js': TAXED['test/tax.test.js'],
  });
  await east.api('POST', `/runs/${id}/resume`);
  const run = await east.until(id, ({ finishedAt, settled }) => finishedAt && settled);
  expect(run).toMatchObject({ result: 'SUCCESS', verify: { isFixed: true }, tasks: [{ worker: 'w1' }, {}] });
});

test('a disk that fills while the work is applied leaves the folder as it was, and it can be applied later', async () => {
  const { east } = fleet;
  const dir = newFolder();
  writeFiles(east.root + dir, { ...planned('- [ ] Write z.txt\n'), 'a.txt': 'old', 'mine.txt': 'old' });
  for (const args of ['init -q', 'add --all', 'commit -qm Start']) east.git(dir, ...args.split(' '));
  const implementer = ({ write }) => write({ 'a.txt': 'new', 'b/c.txt': 'new', 'z.txt': 'large\n'.repeat(500_000) });
  const { id } = await east.build(milestoneIn(dir, scriptedAgent({ implementer })));
  writeFiles(east.root + dir, { 'mine.txt': 'edited', spare: 'x'.repeat(1_000_000) });
  const makeRoom = east.fillDisk();
  rmSync(join(east.root, dir, 'spare'));
  const refused = await east.api('POST', `/runs/${id}/apply`).finally(makeRoom);

  expect(refused.body.detail).toContain('No space left');
  expect(east.git(dir, 'status', '--porcelain', '--', ':!docs')).toBe('M mine.txt');
  expect((await east.api('POST', `/runs/${id}/apply`)).status).toBe(200);
  expect(['a.txt', 'mine.txt'].map((name) => east.read(dir, name))).toEqual(['new', 'edited']);
});

test('a batch lands from a worker, and leaves no ref of its work at home', async () => {
  const { east } = fleet;
  const { id, checked } = await queueUp(east, { a: {}, b: {} });
  const { result, dir } = await east.settled(id);

  expect([result, checked(), landings(east, dir).slice(0, 2)]).toEqual(['SUCCESS', ['a b'], ['b', 'a']]);
  expect(east.git(dir, 'for-each-ref', 'refs/zeus')).toBe('');
});

test('with a named remote the code moves although no worker can reach the server, and nothing stays there', async () => {
  const { east } = fleet;
  const remote = tempDir();
  git(remote, 'init', '--quiet', '--bare');
  east.cables.fleet.pull();
  onTestFinished(east.cables.fleet.plug);
  let during = '';
  const implementer = (turn) => {
    during = git(remote, 'for-each-ref');
    doTask(turn);
  };
  const request = {
    description: TOOL,
    ...scriptedAgent(toolScript({ a: {}, b: { dependsOn: ['a'] } }, { implementer })).request,
  };
  const run = await east.build({ ...request, remote: `file://${remote}` });

  expect([run.result, landings(east, run.dir)]).toEqual(['SUCCESS', ['b', 'a']]);
  expect(during).toContain(`refs/zeus-runs/${run.id}/branch`);
  expect(git(remote, 'for-each-ref')).toBe('');
  for (const [url, status] of [
    [`file://${remote}/missing`, 424],
    ['https://me:secret@127.0.0.1/x.git', 400],
  ])
    expect((await east.api('POST', '/runs', { ...request, kind: 'build', dir: newFolder(), remote: url })).status).toBe(
      status,
    );
});

test('a change that has landed on a named remote from a worker is not taken for lost at home', async () => {
  const [{ east }, remote, dir] = [fleet, tempDir(), newFolder()];
  git(remote, 'init', '--quiet', '--bare');
  writeFiles(east.root + dir, planned(''));
  for (const command of ['init --quiet', 'add --all', 'commit --quiet -m Start']) east.git(dir, ...command.split(' '));
  const request = { kind: 'change', dir, description: 'Write a.txt', remote: `file://${remote}` };
  const run = await east.build({ ...request, ...scriptedAgent({ implementer: writeNamed }).request });
  expect([run.result, east.git(dir, 'show', `${run.branch}:a.txt`)]).toEqual(['SUCCESS', 'change']);
});

test("edits by hand in a worker's worktree outlast the run, which says where they are", async () => {
  const [{ east, w1 }, working] = [fleet, gate()];
  const agent = scriptedAgent(toolScript({ a: {} }, { implementer: (turn) => working.open(turn) ?? never() }));
  const { id } = await east.start({ description: TOOL, ...agent.request });
  const { cwd } = await working.opened;
  await east.api('POST', `/runs/${id}/pause`);
  await east.settled(id);
  const mine = { 'NOTES.md': 'Mine', '.env': 'API_KEY=f00dfeed12345678\n' };
  await editByHand(cwd, mine);
  await east.api('POST', `/runs/${id}/cancel`);

  await expect.poll(() => w1.has(w1.home, 'mirrors', id)).toBe(false);
  const errors = (await east.run(id)).errors.map(({ message }) => message);
  const [, folder] = /no task took: NOTES.md, .env\. They are kept there in (.+)\.$/.exec(errors);
  expect(Object.keys(mine).map((file) => w1.read(folder, file))).toEqual(Object.values(mine));
});
