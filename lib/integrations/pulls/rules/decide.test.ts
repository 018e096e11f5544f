import { describe, expect, test } from 'vitest';
import { SimulatedPull } from '../../../../e2e/support/forges/simulated-pull.ts';
import { english } from '../../../core/messages/index.ts';

const MERGING = { settings: { merge: 'squash' } };

/** Long enough for every wait but those of an hour or more. */
async function shown(pull, polls = 11) {
  const { on, detail } = await pull.look(polls);
  return `${on}: ${english(detail)}`;
}

const did = (pull, type) => pull.done.filter((action) => action.type === type);

async function opened(given = {}) {
  const pull = new SimulatedPull(given);
  await pull.look();
  return pull;
}

/** Has a round take what is due, and end so. */
async function round(pull, end) {
  expect(await shown(pull)).toMatch(/^zeus/);
  pull.endRun(() => end);
}

describe('whose word counts', () => {
  test("an objection of unknown standing blocks the merge and is shown, and a stranger's does not", async () => {
    const pull = await opened(MERGING);
    pull.objectors = new Set(['hidden', 'stranger']);
    expect(await shown(pull)).toMatch(/^review: hidden has asked for changes. The forge does not say/);
    pull.objectors.delete('hidden');
    expect([await shown(pull), pull.state]).toEqual(['zeus: Zeus is merging it.', 'merged']);
  });

  test('a comment of unknown standing is not followed, and blocks the merge until the user passes it over', async () => {
    const pull = await opened(MERGING);
    pull.say('hidden');
    expect(await shown(pull)).toMatch(/^you: The forge does not say whether hidden may write.*without an answer: 1/);
    pull.resume();
    await pull.look();
    expect([did(pull, 'start_round'), pull.state]).toEqual([[], 'merged']);
  });

  test.each([
    ['approves', (pull) => pull.approve()],
    ['says something that needs no reply', async (pull) => [pull.say('writer'), await round(pull, 'silent')]],
  ])('a comment that gets an answer and no change holds the merge until its author %s', async (_what, accept) => {
    const pull = await opened(MERGING);
    pull.approve();
    await pull.look();
    pull.say('writer');
    await round(pull, 'answered');
    expect(await shown(pull)).toBe('review: Zeus has answered writer without a change, and merges once they approve.');
    await accept(pull);
    await pull.look();
    expect(pull.state).toBe('merged');
  });

  test('only a listed bot is answered, and only for its rounds', async () => {
    const pull = await opened({ settings: { botRounds: 1 } });
    pull.say('bot');
    expect(await shown(pull)).toMatch(/^merge/);
    pull.say('reviewer');
    await round(pull, 'silent');
    pull.say('reviewer');
    expect(await shown(pull)).toMatch(/^merge: .*further comments of reviewer get no answer/);
    pull.say('writer');
    expect(await shown(pull)).toMatch(/^zeus/);
    expect(pull.openRun.work.conversations[0].comments.map(({ author }) => author.login)).toEqual(['writer']);
  });
});

describe('rounds', () => {
  test('one that fails needs a person, with its cause, and resuming tries again', async () => {
    const pull = await opened(MERGING);
    const { id } = pull.say('writer');
    await round(pull, 'failed');
    expect(await shown(pull)).toMatch(/^you: Zeus failed to answer a comment. It crashed. Resume to try again./);
    pull.resume();
    await round(pull, 'changed');
    await pull.look();
    await pull.look(11);
    expect([pull.posts.map(({ answers }) => answers), pull.state]).toEqual([[[], [id]], 'merged']);
  });

  test.each([
    ['left alone and resumed at once', (pull) => [pull.stop(), pull.resume()]],
    ['left alone for a while', async (pull) => [pull.stop(), await pull.look(), pull.resume()]],
    [
      'closed and opened again',
      async (pull) => {
        pull.state = 'closed';
        expect([await shown(pull), await shown(pull)]).toEqual([
          expect.stringMatching(/^zeus/),
          expect.stringMatching(/^nothing/),
        ]);
        pull.state = 'open';
      },
    ],
  ])('the comment that was being worked on is answered after it was %s', async (_what, interrupt) => {
    const pull = await opened();
    const { id } = pull.say('writer');
    await pull.look();
    await interrupt(pull);
    await round(pull, 'answered');
    await pull.look();
    expect([pull.posts.map(({ answers }) => answers), pull.stored.status]).toEqual([[[id]], 'open']);
  });

  test('one that the user cancels is not started again by itself', async () => {
    const pull = await opened();
    pull.say('writer');
    await pull.look();
    pull.cancelRun();
    expect([await shown(pull), pull.posts]).toEqual([expect.stringMatching(/^you: .*It was cancelled/), []]);
  });

  test("without a deleted run's evidence, a person merges", async () => {
    const pull = await opened(MERGING);
    pull.say('writer');
    await round(pull, 'changed');
    await pull.look();
    pull.runs.shift();
    expect(await shown(pull)).toMatch(/^review: Zeus no longer has all of its evidence/);
  });
});

describe('CI', () => {
  const ended = async (states, given = {}) => {
    const pull = await opened({ ...MERGING, ci: Object.keys(states), ...given });
    pull.endJobs(({ name }) => states[name]);
    return pull;
  };
  const names = ({ jobs }) => jobs.map(({ name }) => name);

  test('the jobs that a failure in a matrix has cancelled have ended, and only the failure is mended', async () => {
    const pull = await ended({ linux: 'failed', mac: 'cancelled' }, { canRerun: false });
    await pull.look();
    expect(names(pull.openRun.work)).toEqual(['linux']);
  });

  test('a cancelled job is run again, and mended if it is cancelled once more', async () => {
    const pull = await ended({ test: 'cancelled' });
    await pull.look();
    pull.endJobs(() => 'cancelled');
    await pull.look();
    expect([did(pull, 'rerun').map(names), names(pull.openRun.work)]).toEqual([[['test']], ['test']]);
  });

  test.each([
    ['can not be run again', { test: 'cancelled' }, { canRerun: false }, 1, /^you: test was cancelled/],
    ['awaits approval', { test: 'held', lint: 'pending' }, {}, 1, /^you: test waits for a person/],
    ['never ends', { test: 'pending' }, {}, 2880, /^you: test has not ended after a day/],
    ['can not be read', { test: 'passed' }, { canReadCi: false }, 11, /^you: Zeus can't read its CI/],
    ['never reports', { test: 'passed' }, { isCiDown: () => true }, 11, /^review: The repository has CI, but none/],
  ])('a job that %s is left to a person', async (_what, states, given, polls, expected) => {
    const pull = await ended(states, given);
    expect([await shown(pull, polls), pull.state]).toEqual([expect.stringMatching(expected), 'open']);
  });

  test("a job that fails on the base too holds up no mending of the pull request's own", async () => {
    const pull = await ended({ test: 'failed', lint: 'failed' }, { failingOnBase: ['lint'], canRerun: false });
    await pull.look();
    expect(names(pull.openRun.work)).toEqual(['test']);
  });
});

describe("the forge's rules", () => {
  test.each([false, true])(
    'a branch that is behind is brought up to date (the forge only refuses: %s)',
    async (refuses) => {
      const pull = await opened({ ...MERGING, rules: { upToDate: true, refuses } });
      pull.moveBase();
      await round(pull, 'changed');
      await pull.look();
      await pull.look(11);
      expect([did(pull, 'start_round')[0].work.cause, pull.state]).toEqual(['conflict', 'merged']);
    },
  );

  test('where a person merges, what they have to do is said, and nothing is spent', async () => {
    const pull = await opened({ rules: { upToDate: true } });
    pull.moveBase();
    expect([await shown(pull), did(pull, 'start_round')]).toEqual([
      expect.stringMatching(/^review: .*up to date with main/),
      [],
    ]);
  });

  test('a refused merge is tried again only when something has changed', async () => {
    const pull = await opened({ ...MERGING, rules: { approval: true, refuses: true } });
    let tries = 0;
    pull.before = ({ type }) => (tries += Number(type === 'merge'));
    for (const _ of [1, 2, 3]) expect(await shown(pull)).toBe('review: The forge requires an approval.');
    pull.approve();
    await pull.look();
    expect([tries, pull.state]).toEqual([2, 'merged']);
  });

  test('Zeus resolves the thread whose change it made, and leaves one that it only answered to a person', async () => {
    const pull = await opened({ ...MERGING, rules: { resolvedThreads: true } });
    for (const thread of ['a', 'b']) pull.say('writer', thread);
    await pull.look();
    pull.endRun((key) => (key === '01-comment' ? 'changed' : 'answered'));
    pull.approve();
    for (const _ of [1, 2]) await pull.look();
    expect([await shown(pull), [...pull.resolved]]).toEqual([
      'review: A person has to resolve its open conversations: 1.',
      ['a'],
    ]);
  });

  test('it leaves the merge queue for an objection, and is not put back by itself once it is thrown out', async () => {
    const pull = await opened({ ...MERGING, rules: { queue: true } });
    expect([await shown(pull), pull.isQueued]).toEqual(['forge: The forge has queued it to be merged.', true]);
    pull.objectors.add('writer');
    expect([await shown(pull), pull.isQueued]).toEqual([expect.stringMatching(/^review/), false]);
    pull.objectors.clear();
    await pull.look();
    pull.isQueued = false;
    for (const _ of [1, 2]) expect(await shown(pull)).toMatch(/^you: The forge took it out of its queue/);
    pull.resume();
    await pull.look();
    expect([did(pull, 'enqueue').length, did(pull, 'merge')]).toEqual([3, []]);
  });
});
