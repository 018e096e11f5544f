// Each archive is what an earlier Zeus left: its data folder, its projects with their state files, and in
// answers.json how its API gave their runs and events. An archive is never made again.

import { copyFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { openPage, sees, visit } from '../support/browser.ts';
import { git, read, tempDir } from '../support/sandbox.ts';
import { isBuilt } from '../support/zeus.ts';
import { MOUNT, zeusIn } from './mounted.ts';
import { finish } from './runs.ts';

const ARCHIVES = join(import.meta.dirname, 'archives');
const NAMES = readdirSync(ARCHIVES);
const SLOW = { timeout: 600_000 };

/** What is not translated: the English sentences that state version 1 stored, and a workflow's own question. */
const shownAsStored = (name, { question, summary }) => (name === '493c835.tar.xz' && (question ?? summary)) || 'Begin?';

async function unpack(name) {
  const folder = tempDir();
  // With their stored times, the files would be from before the last boot, as after a power cut and not a kill.
  await execa('tar', ['-xmf', join(ARCHIVES, name), '-C', folder]);
  // The first agents wrote a skeleton that did not serve, which lands no longer.
  copyFileSync(join(import.meta.dirname, 'agent.js'), join(folder, 'agent.mjs'));
  // A stored message is a code, and is read in today's words.
  const answers = JSON.parse(read(folder, 'answers.json').replaceAll('entry is to land', 'entry is to be used'));
  return { zeus: zeusIn(folder), folder, answers, placeOf: ({ dir }) => dir.replace(MOUNT, folder) };
}

const landed = ({ tasks }) => tasks.flatMap(({ key, commit }) => (commit ? [[key, commit]] : []));
const isHalfDone = ({ status }) => status === 'running' || status === 'paused';

const scenariosIn = ({ evidence = [] }) => new Set(evidence.flatMap(({ by }) => by));

/** Only a build run has a parse. Its evidence is put in rows anew, so only the scenarios behind it are compared. */
function expectSameRun(now, { parse, phases: { parsing, ...phases }, tests: { evidence, ...tests }, ...run }) {
  const own =
    run.kind === 'build' ? { parse, phases: { parsing, ...phases }, tests } : { phases, tests: { ...tests, evidence } };
  // A follow-up of a run that is at work now waits its turn.
  const queues = !run.finishedAt && run.kind !== 'build' && { canFollowUp: true };
  expect(now).toMatchObject({ ...run, ...own, ...queues });
  if (evidence) expect(scenariosIn(now.tests)).toEqual(scenariosIn({ evidence }));
}

/** A run that was at work goes on as soon as it is opened, so only its past is compared. */
async function expectWhole(zeus, { run, events }) {
  // The title of a phase is new.
  const now = (await zeus.events(run.id)).map(({ title, ...event }) => event);
  expect(run.settled ? now : now.slice(0, events.length)).toEqual(events);
  if (run.settled) expectSameRun(await zeus.run(run.id), run);
  if (run.result) expect(await zeus.report(run.id)).toContain(`Result: ${run.result}`);
  const pictures = JSON.stringify([run.tests, run.design]).match(/[^"]+\.png/g) ?? [];
  for (const picture of pictures)
    expect((await zeus.api('GET', `/runs/${run.id}/artifacts/${picture}`)).body.slice(1, 4)).toBe('PNG');
  return pictures;
}

function expectLandedOnce(dir, before, after) {
  expect([after.description, after.branch]).toEqual([before.description, before.branch]);
  expect(new Set(after.tasks.map(({ status }) => status))).toEqual(new Set(['completed']));
  for (const [key, commit] of landed(before))
    expect(git(dir, 'log', '--format=%H', `--grep=^Zeus-Task: ${key}$`, after.branch)).toBe(commit);
}

async function expectAllWhole({ zeus, answers }) {
  const pictures = await Promise.all(answers.map((answer) => expectWhole(zeus, answer)));
  expect(pictures.flat()).not.toEqual([]);
}

/** A build run that had not begun is followed until its tasks have landed. One that was half done goes to its end. */
async function expectToGoOn({ zeus, placeOf }, run) {
  if (run.status === 'paused') await zeus.api('POST', `/runs/${run.id}/resume`);
  if (run.kind === 'build' && !isHalfDone(run)) {
    await zeus.api('POST', `/decisions/${run.decisions.at(-1).id}`, { option: 'approve' });
    return expectLandedOnce(placeOf(run), run, await zeus.stopAt(run.id, isBuilt));
  }
  const ended = await finish(zeus, run.id);
  // The first task of a change run writes a server, and no test of it.
  const isUnproved = run.kind === 'change' && landed(run).length === 0;
  expect([ended.result, ended.shortfalls]).toEqual(
    isUnproved ? ['PARTIAL', [expect.stringContaining('the task added no test')]] : ['SUCCESS', []],
  );
  expectLandedOnce(placeOf(run), run, ended);
}

const openRuns = ({ answers }) => answers.flatMap(({ run }) => (run.result ? [] : run));

describe.for(NAMES)('%s', (name) => {
  test('the data folder opens whole, and its open runs finish with the work that was begun', SLOW, async () => {
    const stored = await unpack(name);
    const { zeus, folder, answers, placeOf } = stored;
    expect((await zeus.serve()).token).toBe(read(folder, 'zeus/token'));
    await expectAllWhole(stored);
    for (const run of openRuns(stored)) await expectToGoOn(stored, run);
    for (const { run } of answers.filter(({ run }) => run.status === 'running'))
      expect(read(placeOf(run), 'half.txt')).toBe('Begun before the kill.\n');
  });

  test('without the database, a state file is taken up with the work that had landed', SLOW, async () => {
    const { zeus, folder, answers, placeOf } = await unpack(name);
    rmSync(join(folder, 'zeus'), { recursive: true });
    const { run } = answers.find(({ run }) => run.kind === 'build' && isHalfDone(run));
    const agent = ['--agent', run.agent];
    const env = { ZEUS_AGENT_COMMAND: `node ${MOUNT}/agent.mjs` };
    const command = zeus.cli(['run', '--dir', run.dir, ...agent, '--json'], { env });
    for await (const line of command.iterable({ from: 'stderr' })) if (line.includes('Phase 3')) command.kill('SIGINT');
    const ended = JSON.parse((await command).stdout);

    expect(landed(run)).toHaveLength(1);
    expectLandedOnce(placeOf(run), run, ended);
    expect(ended.tasks.map(({ key }) => key)).toEqual(run.tasks.map(({ key }) => key));
  });
});

/** The oldest format had no backups, and no runs but builds. */
describe.for(NAMES.filter((name) => name !== 'first-schema.tar.xz'))('%s', (name) => {
  test('its backup is restored whole, and its open runs that need no browser finish', SLOW, async () => {
    const stored = await unpack(name);
    const { zeus, folder } = stored;
    rmSync(join(folder, 'zeus'), { recursive: true });
    expect(await zeus.cli(['restore', `${MOUNT}/zeus.backup`])).toMatchObject({ exitCode: 0 });
    await zeus.serve();
    await expectAllWhole(stored);
    const needsBrowser = ({ kind }) => kind === 'build' || kind === 'design';
    for (const { id } of openRuns(stored).filter(needsBrowser)) await zeus.stopAt(id, () => true);
    for (const run of openRuns(stored).filter((one) => !needsBrowser(one))) await expectToGoOn(stored, run);
    const tokens = (await zeus.api('GET', '/runs')).body.runs.map(
      ({ usage }) => usage.inputTokens + usage.outputTokens,
    );
    expect((await zeus.api('GET', '/spend')).body.total.tokens).toBe(tokens.reduce((sum, one) => sum + one));
  });

  test('its config gives the same checks, and its events read well in both languages', SLOW, async () => {
    const { zeus, answers, placeOf } = await unpack(name);
    await zeus.serve('--slots', '0');
    const finished = answers.filter(({ run }) => run.result);
    const { run } = answers.find(({ run }) => run.kind === 'milestone' && run.status === 'waiting');
    const preview = await zeus.api('POST', '/milestones/preview', { dir: run.dir });
    expect(preview.body.checks).toEqual(JSON.parse(read(placeOf(run), 'zeus.config.json')).check);

    for (const [locale, foreign] of [
      ['en-US', /[가-힣]/],
      ['ko-KR', /[a-z]+ [a-z]+ [a-z]+|^[^가-힣]*$/i],
    ]) {
      const page = await openPage({ locale });
      for (const { run, events } of finished) {
        await visit(page, zeus, `/runs/${run.id}`);
        await page.addStyleTag({ content: ':has(> [role=log]) { height: 10000px !important }' });
        await sees(page.locator('[data-seq="1"]')).toBeVisible();
        await sees(page.locator(`[data-seq="${events.findLast(({ type }) => type === 'run').seq}"]`)).toBeVisible();
        const rows = await page
          .locator('[data-seq]')
          .evaluateAll((all) =>
            all.map((row) => [row.dataset.seq, (row.querySelector('summary') ?? row.lastChild).textContent]),
          );
        const ownWords = rows
          .filter(([seq]) => !['agent', 'check'].includes(events[seq - 1].type))
          .map(([seq, text]) => (locale === 'ko-KR' ? text.replace(shownAsStored(name, events[seq - 1]), '글') : text))
          .map((text) => text.replace(/".*"|npm .*|인사/g, ''));
        expect(ownWords.length).toBeGreaterThan(10);
        expect(ownWords.filter((text) => foreign.test(text) || /undefined|NaN|\{|^[a-z]+\.\S+$/.test(text))).toEqual(
          [],
        );
      }
    }
  });
});
