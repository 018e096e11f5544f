import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dispatch } from './dispatch.ts';

const OFFER = { slots: 1, agents: ['claude'], tools: [], reaches: ['home'], runs: null, state: 'ready' };
const member = (id, offer = {}, rest = {}) => ({
  id,
  site: id,
  url: null,
  isLive: true,
  offer: { ...OFFER, ...offer },
  ...rest,
});
const HOME = member('home', { slots: 0 }, { url: 'http://home' });
const job = (id, needs = {}, rest = {}) => ({
  id,
  run: id[0],
  site: 'home',
  worker: null,
  needs: { home: false, slot: true, tools: [], ...needs },
  ...rest,
});
function outcome(members, jobs, rest = {}) {
  const { given, waiting } = dispatch({ members, jobs, pausedAccounts: [], agentLimits: {}, ...rest });
  return Object.fromEntries([...given.map(({ job, worker }) => [job.id, worker]), ...waiting]);
}

test.for([
  ['w', [HOME, member('w')], {}],
  ['home', [HOME, member('w')], { home: true, slot: false }],
  ['no_agent', [HOME, member('w')], { agent: 'codex' }],
  ['go', [HOME, member('w'), member('go', { tools: ['go'] })], { tools: ['go'] }],
  ['no_tool', [HOME, member('w'), member('go', { tools: ['go'] }, { isLive: false })], { tools: ['go'] }],
  ['w', [HOME, member('w')], { tools: ['go'] }],
  ['last', [HOME, member('w'), member('last')], { prefers: 'last' }],
  ['no_slot', [HOME, member('w', { state: 'draining' }), member('x', { state: 'disk_full' })], {}],
  ['no_slot', [HOME, member('w', { reaches: [] }), member('x', { runs: ['other'] })], {}],
  ['home_away', [{ ...HOME, isLive: false }, member('w')], {}],
  ['w', [{ ...HOME, isLive: false }, member('w')], { remote: true }],
])('%#: a job goes to, or waits for, %s', ([expected, members, needs]) => {
  expect(outcome(members, [job('a1', needs)])).toEqual({ a1: expected });
});

test('a free slot goes to the run that holds the fewest, though another has waited longer', () => {
  const jobs = [job('a1', {}, { worker: 'w' }), job('a2'), job('a3'), job('b1'), job('b2')];
  expect(outcome([HOME, member('w', { slots: 3 })], jobs)).toEqual({ b1: 'w', a2: 'w', a3: 'no_slot', b2: 'no_slot' });
});

test('whatever the fleet, no slot, limit or pause is overstepped, and no slot idles while a job could use it', () => {
  const agent = fc.constantFrom('claude', 'codex', 'gemini');
  const offers = fc.array(fc.record({ slots: fc.nat(3), agents: fc.uniqueArray(agent) }), { maxLength: 5 });
  const wishes = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), agent), { maxLength: 20, size: 'max' });
  fc.assert(
    fc.property(offers, wishes, fc.integer({ min: 1, max: 4 }), (offers, wishes, limit) => {
      const workers = offers.map((offer, index) => member(`w${index}`, offer));
      const jobs = wishes.map(([run, agent], index) => job(run + index, { agent, account: agent }));
      const places = outcome([HOME, ...workers], jobs, { agentLimits: { codex: limit }, pausedAccounts: ['gemini'] });
      const placed = (agent) => jobs.filter(({ id, needs }) => needs.agent === agent && /^w\d/.test(places[id]));

      expect(Object.keys(places)).toHaveLength(jobs.length);
      expect(placed('gemini')).toEqual([]);
      expect(placed('codex').length).toBeLessThanOrEqual(limit);
      for (const { id, offer } of workers) {
        const own = jobs.filter((one) => places[one.id] === id);
        expect(own.length).toBeLessThanOrEqual(offer.slots);
        expect(own.filter(({ needs }) => !offer.agents.includes(needs.agent))).toEqual([]);
        const wanting = jobs.filter((one) => places[one.id] === 'no_slot' && offer.agents.includes(one.needs.agent));
        if (own.length < offer.slots) expect(wanting).toEqual([]);
      }
    }),
    { seed: 8, numRuns: 300 },
  );
});
