import { expect, test } from 'vitest';
import { gitHub } from '../support/forges/github.ts';
import { conform } from '../support/forges/openapi.ts';
import { story } from './story.ts';

test('against a stand-in for GitHub, a labelled issue is seen through to its merge', async () => {
  const forge = await gitHub();
  await story(forge);
  const reads = forge.world.requests.filter(({ method }) => method === 'GET');
  expect(reads.filter(({ status }) => status === 304).length).toBeGreaterThan(0);
});

test("what GitHub's description does not allow fails the stand-in", () => {
  const ask =
    (query, body, answer = { status: 201, body: {} }) =>
    () =>
      conform('POST /repos/{owner}/{repo}/pulls', { url: new URL(`http://127.0.0.1/${query}`), body }, answer);
  const good = { head: 'a', base: 'b' };
  expect(ask('', good)()).toHaveProperty('html_url');
  expect(ask('?limit=1', good)).toThrow('takes no limit');
  expect(ask('', { ...good, isDraft: true })).toThrow('takes no isDraft');
  expect(ask('', { head: 'a' })).toThrow("required property 'base'");
  expect(ask('', good, { status: 201, body: { state: 'merged' } })).toThrow('allowed values');
  expect(ask('', good, { status: 200, body: {} })).toThrow('never answers 200');
});
