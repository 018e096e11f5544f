import { expect, test } from 'vitest';
import { inert, visibleText } from './text.ts';

test.each([
  ['a <!-- hidden --> b', 'a  b'],
  ['a\r\n<!--\r\nhidden\r\n\r\nmore\r\n-->\r\nb', 'a\n\nb'],
  ['a\n<!-- never closed\nhidden', 'a'],
  ['<div><!--\n\n```\nhidden\n```\n-->b', '<div>b'],
  ['<!--\n```\n-->a<!-- hidden -->\n```', 'a\n```'],
  ['a\n\n[//]: # (hidden)\n[x]: <> "hidden"\n\nb', 'a\n\nb'],
  ['a\u{e0068}\u{e0069}\u200bb', 'ab'],
  ['\\`<!-- hidden -->`', '\\`'],
  ['```html\n<!-- shown -->\n```', '```html\n<!-- shown -->\n```'],
  ['Use `<!-- shown -->` here', 'Use `<!-- shown -->` here'],
])('of %j, a reader sees %j', (source, seen) => {
  expect(visibleText(source)).toBe(seen);
});

test.each([
  ['thanks @team/all', /@team/],
  ['Fixes #12', /fixes #/i],
  ['this closes: team/shop#3', /closes:/],
  ['resolves https://github.com/team/shop/issues/3', /resolves /],
  ['a\n/merge\n /approve', /^ *\/\w/m],
  ['![x](https://example.com/?secret) <img src=x>', /!\[|<img/],
  ['<!-- zeus:00ff -->', /<!--/],
])('%j is posted so that it does nothing, and reads the same', (source, active) => {
  expect(inert(source)).not.toMatch(active);
  expect(inert(source).replaceAll('\u200b', '')).toBe(source);
});

test('code is posted as it is, and a block that is left open is closed', () => {
  const code = 'Use `@types/node` for a@b.c:\n\n```\n/usr/bin @x <a>\n```';
  expect([inert(code), inert('a\n````js\nb')]).toEqual([code, 'a\n````js\nb\n````']);
});
