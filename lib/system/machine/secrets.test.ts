import { expect, test } from 'vitest';
import { addSecretsIn, masked, maskedTexts, openEnd, withoutPasswords } from './secrets.ts';

addSecretsIn({
  SHOP_API_KEY: 'sk-shop-123456',
  SHORT_TOKEN: 'abc',
  KEY_FILE_SECRET: '/etc/shop/secret',
  SHOP_URL: 'postgres://shop:hunter2-hunter2@db/shop',
  PRIVATE_KEY: 'first-line-of-key\r\nsecond-line-of-key',
});

test('keys, passwords in URLs, lines of keys and named tokens are masked, and short values and paths are not', () => {
  const text = `sk-shop-123456 hunter2-hunter2 second-line-of-key zeus_${'x'.repeat(32)} abc /etc/shop/secret`;
  expect(masked(text)).toBe('[masked] [masked] [masked] [masked] abc /etc/shop/secret');
});

test('the end of a text that could begin a secret is known, so that it can wait for the rest', () => {
  expect(['it is sk-sho', 'it is zeus_ab', 'it is sk-shoe!'].map(openEnd)).toEqual([6, 7, 0]);
});

test('what a program wrote is masked at any depth, and what Zeus acts on is not', () => {
  const result = (text) => ({ checks: [{ command: 'echo sk-shop-123456', output: text }], faults: [text] });
  expect(maskedTexts(result('sk-shop-123456'))).toEqual(result('[masked]'));
});

test('a login is taken out of an address, also where its password holds an @', () => {
  expect(withoutPasswords('https://me:p@ss@registry.example/@scope/a')).toBe('https://registry.example/@scope/a');
});
