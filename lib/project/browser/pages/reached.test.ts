import { expect, test } from 'vitest';
import { pagesByUser, pagesReached } from './reached.ts';

const URL = 'http://127.0.0.1:1';
const sessionOf = (user) => ({ cookies: user ? [{ value: user }] : [], origins: [] });
const testBy = (user, entered, ...paths) => ({
  tries: [{ observed: { entered, trails: [{ urls: paths.map((path) => URL + path), session: sessionOf(user) }] } }],
});

const TESTS = [
  testBy('new', ['name', 'wrong'], '/join', '/'),
  testBy('typist', ['name', 'a', 'b'], '/join', '/', '/books/1'),
  testBy('importer', ['name'], '/', '/books/2'),
  testBy(null, ['name', 'a', 'b', 'c'], '/'),
];
const seen = (pages) => pages.map(({ path, session }) => `${path} ${session.cookies[0].value}`);

test('each page is seen once, as the signed-in user who entered most', () => {
  expect(seen(pagesReached(TESTS, URL))).toEqual(['/join typist', '/ typist', '/books/1 typist']);
});

test('with accounts, it is seen as the users to whom it shows most and least', async () => {
  const books = { new: 0, typist: 2, importer: 9 };
  const read = async (pages) =>
    pages.map(({ path, session }) => ({
      tree: `title${'\nbook'.repeat(path === '/' ? books[session.cookies[0].value] : 0)}`,
    }));
  const { fullest, barest } = await pagesByUser(TESTS, URL, read);
  expect([seen(fullest), seen(barest)]).toEqual([['/join typist', '/ importer', '/books/1 typist'], ['/ new']]);
});
