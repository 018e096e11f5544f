import { expect, test } from 'vitest';
import { english } from '../../core/messages/index.ts';
import { KINDS } from '../../kinds/index.ts';
import { commandIn } from './commands.ts';

const [SHOP, BLOG] = ['/code/Shop', '/code/blog'];

test.each([
  [
    'Change: fix the total\nand its test',
    [SHOP],
    { kind: 'change', dir: SHOP, description: 'fix the total\nand its test' },
  ],
  ['change #12', [SHOP], { kind: 'change', dir: SHOP, issue: '#12' }],
  [
    'in shop, workflow raise-tests folder=src',
    [BLOG, SHOP],
    { kind: 'workflow', dir: SHOP, workflow: 'raise-tests', inputs: { folder: 'src' } },
  ],
  ['blog에서 변경 제목을 고쳐 줘', [BLOG, SHOP], { kind: 'change', dir: BLOG, description: '제목을 고쳐 줘' }],
])('%j starts a run', (text, dirs, request) => {
  expect(commandIn(text, KINDS, dirs)).toEqual({ does: 'start', request });
});

test.each([
  ['change it', [BLOG, SHOP], 'which repository: blog, Shop'],
  ['in /etc change it', [SHOP], 'which repository'],
  ['change it', [], 'No repository'],
  ['cancel the order page', [SHOP], 'To start a run'],
  ['constructor', [SHOP], 'To start a run'],
])('%j starts nothing', (text, dirs, said) => {
  expect(english(commandIn(text, KINDS, dirs).text)).toContain(said);
});
