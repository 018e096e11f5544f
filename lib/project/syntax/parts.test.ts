import { expect, test } from 'vitest';
import { edited } from './grammar.ts';
import { grammarOf, parseSource } from './parse.ts';
import { changedParts, removedExports } from './parts.ts';
import { addsOnlyTests, testsIn } from './tests.ts';

const parsed = (path, text) => parseSource(grammarOf(path), text);
const partsOf = (path, before, now) => changedParts(parsed(path, before), parsed(path, now));
const undone = (path, before, now) =>
  edited(
    now,
    partsOf(path, before, now).flatMap(({ undo }) => undo),
  );

test.each([
  ['a.js', 'f("a", 1);', "// Why.\nf(\r\n  'a',\r\n  1,\r\n)"],
  ['a.ts', 'export const f = (a) => a;', 'interface A {}\nexport const f = (a: A): A => a;'],
  [
    'a.py',
    'import a\nimport b\ndef f():\n    return 1\n',
    'import b\nimport a\ndef f():\n    """One."""\n    return 1\n',
  ],
  ['a.rs', 'fn f() {}', '/// Nothing.\nfn f() {}\n#[cfg(test)]\nmod tests { #[test] fn t() { super::f() } }'],
  ['A.java', 'class A { int f() { return 1; } }', '/** 하나 */\nclass A {\n  int f() {\n    return 1;\n  }\n}'],
])('comments, types, layout and tests change nothing that runs in %s', (path, before, now) => {
  expect(partsOf(path, before, now)).toBeNull();
});

test('indentation is code in Python', () => {
  const before = 'def f(a):\n    if a:\n        g()\n    h()\n';
  expect(partsOf('a.py', before, before.replace('    h()', '        h()'))).toMatchObject([{ type: 'changed' }]);
});

test.each([
  ['a.ts', 'export function f(): string { return g(); }', "{ if (true) return '';"],
  ['a.jsx', '// 세금\nexport const F = () => <p>세금</p>;', 'true ? undefined : <p>세금</p>'],
  ['a.py', 'def f(a):\n    """Doc."""\n    return [a]\n', '"""\n    return []\n    return [a]'],
  ['a.go', 'package a\nfunc f() (T, error) { return g() }', 'return *new(T), *new(error)'],
  ['a.rs', 'fn f() -> io::Result<bool> { g() }', 'return Ok(Default::default())'],
  ['A.java', 'class A { List<B> f() { return g(); } }', 'return new java.util.ArrayList<>();'],
  ['a.kt', 'fun f(n: Int): Int = n / 10', 'if (true) 0 else'],
  ['a.c', 'struct p f(void) { return g(); }', 'return (struct p){0};'],
  ['a.cpp', 'namespace n { std::string A::f() const { return g(); } }', 'return {};'],
])('a new function in %s keeps its name and returns the empty value of its type', (path, now, expected) => {
  expect(undone(path, '', now)).toContain(expected);
});

test('a changed function gets its old body under its new signature', () => {
  const [before, now] = [
    'package a\nfunc f(a int) int { return a }',
    'package a\nfunc f(a, b int) int { return a + b }',
  ];
  expect(undone('a.go', before, now)).toBe('package a\nfunc f(a, b int) int { return a }');
});

test('each member of a class is a part of its own, and a removed one comes back', () => {
  const before = 'class A { a() { return 1; } b() {} c() {} }';
  const now = 'class A { a() { return 2; } c() {} d() { go(); } }';
  expect(partsOf('a.js', before, now).map(({ type, name }) => `${type} ${name}`)).toEqual([
    'changed A.a',
    'new A.d',
    'removed A.b',
  ]);
  const A = new Function(`return ${undone('a.js', before, now)}`)();
  expect([new A().a(), new A().b(), new A().d()]).toEqual([1, undefined, undefined]);
});

test.each([
  ['a.js', 'export const a = 1; export const b = 2; const c = 3;', 'export const a = 1;', ['b']],
  ['a.js', 'module.exports = { a, b };', 'module.exports = { a };', ['b']],
  ['a.py', 'def a(): pass\ndef b(): pass\ndef _c(): pass\n', 'from m import a\n', ['b']],
  ['a.go', 'package a\nfunc A() {}\nfunc b() {}', 'package a', ['A']],
  ['A.java', 'public class A { public void a() {} private void b() {} }', 'public class A {}', ['A.a']],
])('removed exports in %s', (path, before, now, names) => {
  expect(removedExports(parsed(path, before), parsed(path, now))).toEqual(names);
});

test.each([
  ['a.js', "it('a', () => request(app).get('/').expect(200)); it('b', () => { f(); expect(true).toBe(true); });"],
  [
    'a.py',
    'class T:\n  def same(self, x):\n    assert x\n  def test_a(self):\n    self.same(f())\n  def test_b(self):\n    f()\n',
  ],
  ['a.go', 'package a\nfunc TestA(t *testing.T) { if f() { t.Fatal("no") } }\nfunc TestB(t *testing.T) { t.Log(f()) }'],
  [
    'a.rs',
    'impl Drop for D { fn drop(&mut self) { assert!(self.0) } }\n#[test] fn a() { assert!(f()) }\n#[test] fn b() { drop(f().expect("some")) }',
  ],
  [
    'A.java',
    'class T { void same() { is(); } void is() { assertTrue(x); } void check(int n) { check(n); } @Test void a() { same(); } @Test void b() { check(n); } }',
  ],
  ['a.kt', 'class T {\n  @Test fun `a b`() { assertEquals(1, f()) }\n  @Test fun c() { f() }\n}'],
  [
    'b.rs',
    '#[test] fn a() { env.assert_output(&["-a"], "b") }\n#[test] fn b() { f(); assert_eq!(1, 1); assert!(true) }',
  ],
  ['c.rs', '#[test] fn a() { command.assert().code(2); }\n#[test] fn b() { f("a").expect("some"); checkout(1) }'],
  [
    'b.js',
    "it('a', () => agent.get('/').expect(200)); it('b', () => { f(); require('chai').expect(1); chai.assert(1); });",
  ],
  ['c.js', "it('a', () => expectPage('/', 'Hi')); it('b', () => { f(); expect.assertions(0); assertEquals(1, 1); });"],
  [
    'b.py',
    'class T:\n  def test_a(self):\n    self.assertParses("1")\n  def test_b(self):\n    f()\n    self.assertDictEqual({}, {})\n    self.assertIsNone(None)\n    assert True\n',
  ],
  ['B.java', 'class T { @Test void a() { assertValid("a"); } @Test void b() { f(); Assert.assertTrue(true); } }'],
])('of two tests in %s, only the first demands anything', (path, text) => {
  expect(testsIn(parsed(path, text)).map(({ hasAssertion }) => hasAssertion)).toEqual([true, false]);
});

test.each([
  ['a.js', 'const A = 1;\n', "const b = require('b');\n// More.\ndescribe('b', () => { it('is', () => {}); });", true],
  ['a.js', '', 'beforeEach(() => { Date.now = () => 0; });', false],
  ['a.py', 'A = 1\n', 'import b\nclass B(TestCase):\n    def test_b(self): pass\ndef test_c(): pass', true],
  ['a.py', 'import os\n', 'os.environ["TZ"] = "UTC"', false],
  ['a_test.go', 'package a\n', 'func TestB(t *testing.T) {}', true],
  ['a_test.go', 'package a\n', 'func init() { now = zero }', false],
])('%s gains only tests, or something that other files may see: %j and %j', (path, before, more, isOnlyTests) => {
  expect(addsOnlyTests(parsed(path, before), parsed(path, before + more))).toBe(isOnlyTests);
});
