import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDescription } from './parse.ts';

const SHOP = ['products', 'cart', 'payment', 'orders', 'members', 'search', 'reviews'];

test.for([
  ['as typed', '쇼핑몰 만들어줘. React+Spring Boot'],
  ['with decomposed Hangul', '쇼핑몰 만들어줘. React+Spring Boot'.normalize('NFD')],
  ['in Hangul alone', '리액트랑 스프링부트로 쇼핑몰을 만들어 주세요'],
  ['in another letter case, over lines', '쇼핑몰 만들어줘\r\n\r\nREACT + springboot\r\n'],
])('the shop example %s', ([, text]) => {
  expect(parseDescription(text)).toEqual({
    industry: 'ecommerce',
    techStack: { frontend: 'React', backend: 'Spring Boot', db: 'PostgreSQL' },
    features: SHOP,
    projectType: 'web',
    projectName: 'shop',
  });
});

test.for([
  ['A blog in Vue and Django with MySQL', ['Vue', 'Django', 'MySQL']],
  ['a shop with Next.js and FastAPI', ['Next.js', 'FastAPI', 'PostgreSQL']],
  ['Node.js with Express and MongoDB', [null, 'Express', 'MongoDB']],
  ['a todo app, no React, use Svelte', ['Svelte', null, null]],
  ['a todo app. Not React, Vue', ['Vue', null, null]],
  ["a wiki. Don't use React, Vue or Angular", [null, null, null]],
  ['Vue instead of React', ['Vue', null, null]],
  ['React 말고 Vue로 블로그', ['Vue', null, null]],
  ['React나 Vue는 쓰지 말고 Svelte', ['Svelte', null, null]],
  ['React+Spring Boot, PostgreSQL은 빼고', ['React', 'Spring Boot', 'MySQL']],
  ['an Express API without a database', [null, 'Express', null]],
  ['장고로, DB 없이', [null, 'Django', null]],
  ['a CLI in Python', [null, 'Python', null]],
  ['a Go service', [null, 'Go', 'PostgreSQL']],
  ['a place to go next, in JavaScript, with express delivery', [null, null, null]],
  ['냉장고 재료 리뷰, 자바스크립트로', [null, null, null]],
  ['a garden planner for next spring', [null, null, null]],
  ['Spring cleaning list with spring flowers, due in spring', [null, null, null]],
  ['스프링 노트 쇼핑몰', [null, null, null]],
  ['a blog with React and Spring', ['React', 'Spring Boot', 'PostgreSQL']],
  ['a blog, Java Spring and MySQL', [null, 'Spring Boot', 'MySQL']],
  ['Spring으로 블로그', [null, 'Spring Boot', 'PostgreSQL']],
])('the stack of "%s"', ([text, [frontend, backend, db]]) => {
  expect(parseDescription(text).techStack).toEqual({ frontend, backend, db });
});

test.for([
  ['a shop with coupons and reviews', ['coupons', 'reviews', ...SHOP.slice(0, 6)]],
  ['a shop with products, gift cards, coupons and reviews', ['products', 'gift cards', 'coupons', 'reviews']],
  ['쇼핑몰, 결제랑 리뷰는 빼고', ['products', 'cart', 'orders', 'members', 'search']],
  ['a shop without payments or reviews', ['products', 'cart', 'orders', 'members', 'search']],
  ['동호회 앱 만들어줘. 회비, 출석, 공지 기능', ['회비', '출석', '공지']],
  ['An app to track plants, watering and harvests', ['plants', 'watering', 'harvests']],
  ['Garden app\r\n\r\n* Plants\r\n+ Seeds\r\n1. Harvests\r\n', ['plants', 'seeds', 'harvests']],
  ['something nice with React and Express', ['CRUD']],
  ['?!', ['CRUD']],
  ['An app with plants, dark mode and a pale yellow background', ['plants', 'dark mode']],
  ['동호회 앱\n- 출석\n- 연한 노란색 배경\n- 깔끔한 디자인', ['출석']],
  ...[
    '쇼핑몰. 회원가입은 필요 없고 간단하게',
    '쇼핑몰. 회원 가입이 필요하지 않아요',
    '쇼핑몰, 회원가입 기능은 없어도 돼',
    '쇼핑몰 (회원가입 불필요)',
    'A shop. Sign-up is not needed.',
    'A shop, with no heavy stuff like sign-up',
  ].map((text) => [text, SHOP.filter((feature) => feature !== 'members')]),
])('the features of "%s"', ([text, features]) => {
  expect(parseDescription(text).features).toEqual(features);
});

test.for([
  ['Build me a simple recipe box with tags', 'general', 'web', 'recipe-box'],
  ['a blog for my shop', 'blog', 'web', 'blog'],
  ['병원 홍보용 블로그 만들어줘', 'blog', 'web', 'blog'],
  ['a library management system', 'library', 'web', 'library-management-system'],
  ['a date formatting library called "Café Dates"', 'general', 'library', 'cafe-dates'],
  ['파일 이름을 바꾸는 CLI 만들어줘', 'general', 'cli', 'cli'],
  ['a REST API for bookmarks', 'general', 'api', 'rest-api'],
  ['a weather page using a public API', 'general', 'web', 'weather-page'],
  ['병원 예약 시스템', 'healthcare', 'web', 'clinic'],
  ['a shop but not with React', 'ecommerce', 'web', 'shop'],
  ['아무거나', 'general', 'web', 'app'],
  ['동호회 앱 만들어줘', 'general', 'web', 'donghohoe'],
  ['리액트로 간단한 화분 물주기 앱을 만들어 주세요', 'general', 'web', 'hwabun-muljugi'],
  ['우리 가족이 쓸 수 있는 단어장을 만들어줘', 'general', 'web', 'daneojang'],
  ['앱 만들어줘. 이름은 "하루 한 줄"', 'general', 'web', 'haru-han-jul'],
  ['우리 집 냉장고에 뭐가 있는지 적어두는 앱 만들어줘', 'general', 'web', 'naengjanggo'],
  ['내가 마신 커피를 기록하는 앱', 'general', 'web', 'keopi'],
  ['간단한 앱 만들어줘', 'general', 'web', 'app'],
  ['웹앱 하나 만들어줘', 'general', 'web', 'app'],
])('the industry, type and name of "%s"', ([text, industry, projectType, projectName]) => {
  expect(parseDescription(text)).toMatchObject({ industry, projectType, projectName });
});

test('any text gives a usable parse', () => {
  const word = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('with', 'no', 'called', '기능', ',', '\n- ', 'shop', 'React', '말고'),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const { projectName, features } = parseDescription(words.join(' '));
      expect(projectName).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
      expect(features.length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.for(['a', ' ', 'no ', 'with a, ', '쇼핑몰 ', '\n- x', 'React or '])(
  '100,000 characters of %j are parsed',
  (piece) => {
    expect(parseDescription(piece.repeat(100_000 / piece.length)).features.length).toBeLessThanOrEqual(27);
  },
);

test('a course platform is for education', () => {
  expect(parseDescription('a course platform').industry).toBe('education');
});
