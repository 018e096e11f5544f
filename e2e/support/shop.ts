// A repository with one tested function, and changes to it that somebody has left on disk.
import { repository } from './repositories.ts';
import { writeFiles } from './sandbox.ts';

export const PRICE = 'exports.price = (n) => n * 2;\n';
export const TAX = 'exports.tax = (n) => n / 10;\n';
export const HEAD = `const { test, mock } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs');
const p = require('../src/price.js');
`;
export const testing = (name, body) => `${HEAD}test('${name}', () => { ${body}; });\n`;
export const SHOP = {
  'zeus.config.json': { check: 'node --test' },
  'src/price.js': PRICE,
  'test/price.test.js': testing('doubles', 'assert.equal(p.price(2), 4)'),
};
export const TAXED = {
  'src/price.js': PRICE + TAX,
  'test/tax.test.js': testing('taxes', 'assert.equal(p.tax(10), 1)'),
};
export const HOLLOW = {
  'src/price.js': `${PRICE}exports.tax = (n) => n * 99;\n`,
  'test/tax.test.js': testing('taxes', "assert.equal(typeof p.tax, 'function')"),
};
export const BREAKING = { 'src/price.js': PRICE.replace('2', '3') };

export const shopWith = (work, files = {}) => writeFiles(repository({ ...SHOP, ...files }), work);
