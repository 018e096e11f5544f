import { expect, test } from 'vitest';
import { slugOf } from '../../shared/folders/slug.ts';
import { pagesOf } from './jobs/pictures.ts';
import { titleOf } from './naming.ts';

test.each([
  ['please fix the total in cart.js. It is wrong.', 'Fix the total in cart.js', 'fix-total-cart-js'],
  ['\r\n\r\n# **Login fails**\r\nSteps: …', 'Login fails', 'login-fails'],
  [
    "- [ ] parseArgs doesn't take --x, e.g. in CI?",
    "parseArgs doesn't take --x, e.g. in CI",
    'parseargs-doesnt-take-x-e-g-ci',
  ],
  ['장바구니 합계 좀 고쳐줘'.normalize('NFD'), '장바구니 합계 좀 고쳐줘', '장바구니-합계-고쳐줘'],
  ['🐛 !!!', 'Make the change', 'make-change'],
  ['word '.repeat(50), `Word${' word'.repeat(13)}…`, `word${'-word'.repeat(7)}`],
])('the request %j has the title %j and the branch %j', (request, title, slug) => {
  expect([titleOf(request), slugOf(titleOf(request))]).toEqual([title, slug]);
});

test.each([
  [
    ['src/app/(shop)/cart/page.tsx', 'app/page.tsx', 'app/[id]/page.tsx'],
    ['/cart', '/'],
  ],
  [
    ['pages/about/index.vue', 'src/routes/login/+page.svelte', 'public/help.html'],
    ['/about', '/login', '/help.html'],
  ],
  [['styles/site.css'], ['/']],
  [['server.js', 'src/cart.test.tsx'], []],
])('a change to %j is pictured at %j', (changed, pages) => {
  expect(pagesOf([], changed)).toEqual(pages);
});
