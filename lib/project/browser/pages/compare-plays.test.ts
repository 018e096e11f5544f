import sharp from 'sharp';
import { expect, test } from 'vitest';
import { inWords } from '../../../core/messages/index.ts';
import { comparePlays } from './compare-plays.ts';
import { recordingOf } from './recording.ts';

const play = (more = {}) => ({ failure: null, missesExpectation: false, flaws: [], violations: [], ...more });
const request = (detail) => ({ kind: 'request', detail });
const noAlt = (...tags) => [{ id: 'image-alt', help: 'Alt', nodes: tags.map((html) => ({ html, target: html })) }];
const compared = (before, after, ...elsewhere) =>
  inWords(comparePlays(before, after, [before ?? [], elsewhere].flat()), 'en');

test('a scenario is proof only if what it expects is missing on the base, and all of it passes on the work', () => {
  const missing = play({ failure: 'Step 2', missesExpectation: true });
  const proves = (before, after) => compared(before, after).isProof;
  expect(proves(missing, play())).toBe(true);
  expect([
    proves(play(), play()),
    proves(play({ failure: 'No button' }), play()),
    proves(undefined, play()),
    proves(missing, missing),
  ]).toEqual([false, false, false, false]);
});

test('only what the base has nowhere is blamed on the work', () => {
  const before = play({
    flaws: [request('GET /items/3 → 500'), request('GET /cart → 404')],
    violations: noAlt('<img class="logo" src="a">'),
  });
  const after = play({
    flaws: [
      request('GET /items/41 → 500'),
      request('GET /cart → 500'),
      request('POST /form → 422'),
      request('GET /new.css → 404'),
      { kind: 'error', detail: 'Old' },
    ],
    violations: noAlt('<img class="logo" src="b">', '<img class="new">'),
  });
  expect(compared(before, after, play({ flaws: [{ kind: 'error', detail: 'Old' }] }))).toMatchObject({
    faults: ['A request fails: GET /cart → 500'],
    blemishes: ['A request fails: GET /new.css → 404', 'Accessibility: Alt (image-alt): <img class="new">'],
  });
  expect(compared(undefined, after)).toMatchObject({ faults: [], blemishes: [] });
});

test('a recording has a whole frame for each step', async () => {
  const frameOf = async (background) =>
    (
      await sharp({ create: { width: 1280, height: 800, channels: 3, background } })
        .jpeg()
        .toBuffer()
    ).toString('base64');
  const recording = await recordingOf(await Promise.all(['red', 'green', 'blue'].map(frameOf)));
  expect(await sharp(recording).metadata()).toMatchObject({ pages: 3, width: 960, height: 600 });
});
