// A runner, a source file and a reviewer each have their own way to name one test.

const plain = (name: string) =>
  name
    .toLowerCase()
    .replace(/\\(?=#)/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Whether the runner's id is that of a test with this name in the source, or of one of its cases. */
export function hasName(id: string, name: string): boolean {
  const [text, wanted] = [plain(id), plain(name)];
  for (let at = wanted ? text.indexOf(wanted) : -1; at >= 0; at = text.indexOf(wanted, at + 1))
    if (/(^|[ :])$/.test(text.slice(0, at)) && /^($|[[(/]| \()/.test(text.slice(at + wanted.length))) return true;
  return false;
}

/** For a name as a person or a runner's text gives it, with or without its file, class or suite in front. */
export function isNamed(id: string, name: string): boolean {
  const bare = name.replace(/^[`'"]|[`'"]$/g, '').replace(/\(\)$/, '');
  const last = bare.split(/::|#(?=\w+$)| [>›] |(?<=\.\w+)(?::| -) /).at(-1) ?? '';
  return [bare, last, /^[\w.]+$/.test(last) ? last.replace(/.*\./, '') : ''].some((one) => hasName(id, one));
}

/** Whether the name is that of a suite, a class or a file that the test is in. */
export function isWithin(id: string, name: string): boolean {
  const module = name.replace(/\.py\b/, '').replace(/\/|::/g, '.');
  const suites = plain(id).split(' > ').slice(0, -1);
  return suites.some((suite) => [name, module].some((one) => suite === plain(one) || suite.endsWith(`.${plain(one)}`)));
}

/** For a reader. Python's unittest gives a test's name twice, the second time with its module and its class. */
export const shortNameOf = (id: string) => id.replace(/^(\w+) \([\w.]+\.\1\)$/, '$1');
