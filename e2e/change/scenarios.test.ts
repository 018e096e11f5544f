import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { visitSeeded } from '../../dist/lib/kinds/build/jobs/pages.js';
import { ACCESS, GREETING, GREETS, membersApp } from '../support/members-app.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { CHROMIUM } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';

const change = (dir, agent, more?) =>
  rehearsal.build({ kind: 'change', dir, description: 'Greet members', ...agent.request, ...more });
const textsOf = (run, name) =>
  run.review.sections.find((section) => section.name === name)?.items.map(({ text }) => text);

test('a scenario behind a sign-in proves the claim that the reviewer names it for, once the page has no new error', async () => {
  const seen = {};
  const agent = scriptedAgent({
    async implementer({ nth, write, verdict, tool }) {
      write({ 'home.html': nth === 1 ? `${GREETING}<img src="data:,"><script>oops()</script>` : GREETING });
      if (nth === 1) verdict({ ...ACCESS, scenarios: [GREETS] });
      if (nth === 2) Object.assign(seen, { played: await tool('play'), looked: await tool('look', '/') });
    },
    reviewer({ cwd, verdict }) {
      seen.pictures = ['before', 'after'].map((side) =>
        readFileSync(join(cwd, `.zeus/evidence/scenario-1-${side}.png`)),
      );
      verdict({
        findings: [],
        claims: [
          { quote: 'Greet', tests: ['greeting a member'] },
          { quote: 'members', tests: [] },
        ],
      });
    },
  });
  const run = await change(membersApp(), agent);

  expect(agent.turns().map(({ role }) => role)).toEqual(['implementer', 'implementer', 'reviewer', 'implementer']);
  expect(agent.turns('implementer')[1].prompt).toMatch(/wrong in the app[\s\S]*oops is not defined[\s\S]*image-alt/);
  expect(seen.played).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('it shows your change') });
  expect(seen.looked.stdout).toContain('button "Greet"');
  expect(seen.pictures[0].equals(seen.pictures[1])).toBe(false);
  expect(run.tests.evidence).toMatchObject([
    { feature: 'Greet', strength: 'proved', isPlayed: true, tests: [GREETS.title] },
    { feature: 'members', strength: 'missing' },
  ]);
  expect(run.review).toMatchObject({
    access: ACCESS,
    pages: [
      { path: '/', problems: { before: 'Step 2 (click "Greet") fails: the page has no such element.' }, faults: [] },
    ],
  });
  expect(Object.keys(run.review.pages[0].recordings)).toEqual(['before', 'after']);
});

test('a scenario that passes on the base proves nothing, and an error that stays keeps the run from SUCCESS', async () => {
  const agent = scriptedAgent({
    implementer({ write, verdict }) {
      write({ 'home.html': `${GREETING}<script>oops()</script>` });
      verdict({ scenarios: [{ title: 'Home', steps: ['see "Members"'] }] });
    },
  });
  const run = await change(membersApp(ACCESS), agent, { review: false, limits: { attempts: 1 } });

  expect([run.result, run.tests.evidence[0].strength, run.review.access]).toEqual(['PARTIAL', 'missing', null]);
  expect(textsOf(run, 'toDo')).toEqual(['Home: An error is not caught: ReferenceError: oops is not defined']);
});

test('an author who gives no scenario does not get past a page that the work has broken', async () => {
  const agent = scriptedAgent({
    implementer: ({ write }) => write({ 'server.js': 'throw new Error("A private path");', 'style.css': 'a {}' }),
  });
  const run = await change(membersApp(), agent, { review: false, limits: { attempts: 1 } });

  expect(textsOf(run, 'toDo')).toEqual([
    expect.stringMatching(/^\/: The app does not start\. .*before it answered\.$/),
  ]);
  expect(run.review.pages[0].problems.after).toContain('A private path');
});

test('a picture that can not be taken is missing, with the reason, and a step that can not be read is asked for again', async () => {
  const agent = scriptedAgent({
    implementer({ nth, write, verdict }) {
      write({ 'home.html': GREETING });
      verdict({ scenarios: [nth === 1 ? { ...GREETS, steps: ['wave'] } : GREETS] });
    },
  });
  const run = await change(membersApp({ ...ACCESS, seed: 'echo no table; exit 1' }), agent, { review: false });

  expect(agent.turns('implementer')[1].prompt).toContain('“wave” is not a step');
  expect(run).toMatchObject({ result: 'PARTIAL', review: { pages: [{ before: null, after: null }] } });
  expect(textsOf(run, 'notes')[0]).toMatch(
    /A picture of Greeting a member is missing.*seed command fails[\s\S]*no table/,
  );
});

test('the visit of a build’s pages is signed in by the config, after a seed that talks to the app', async () => {
  let visits: unknown;
  async function picture_pages(context) {
    visits = await visitSeeded(context, CHROMIUM, context.run.branch, ['/']);
    return { pages: [], problem: null };
  }
  const agent = scriptedAgent({ implementer: ({ write }) => write({ 'README.md': 'A club\n' }) });
  const seed = `node -e "fetch(process.env.APP_URL).then(({ ok }) => process.exit(+!ok))" && ${ACCESS.seed}`;
  const request = { kind: 'change', dir: membersApp({ ...ACCESS, seed }), description: 'Describe it', review: false };
  await rehearsal.build({ ...request, ...agent.request }, { picture_pages });

  expect(visits).toMatchObject([{ status: 200, tree: expect.stringContaining('heading "Members"') }]);
});
