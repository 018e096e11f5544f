// Node loads this into every process of a check. Where that is a test runner, it asks for a report beside this file.
const { basename, join } = require('node:path');

const [, program = '', ...given] = process.argv;
const report = join(__dirname, String(process.pid));
/** @param {RegExp} pattern */
const has = (pattern) => given.some((argument) => pattern.test(argument));

/** @type {Record<string, () => string[] | false>} */
const OPTIONS = {
  vitest: () =>
    !has(/^--(outputFile|reporter=junit)/) && [
      ...(has(/^--reporter/) ? [] : ['--reporter=default']),
      '--reporter=junit',
      `--outputFile.junit=${report}.xml`,
    ],
  jest: () => !has(/^--outputFile/) && ['--json', `--outputFile=${report}.json`],
  mocha: () => ['--reporter=xunit', `--reporter-option=output=${report}.xml`],
  ava: () => ['--tap'],
};

const runner = /node_modules[\\/]/.test(program) ? basename(program).replace(/^_|\.[cm]?js$/g, '') : '';
if (Object.hasOwn(OPTIONS, runner) && !has(/^--$/)) {
  const { argv } = process;
  const { length } = argv;
  argv.push(...(OPTIONS[runner]?.() || []));
  // Tests may run in this process and parse its arguments, so the added ones go once the runner has taken its copy.
  Object.defineProperty(argv, 'slice', {
    configurable: true,
    /** @param {number[]} range */
    value(...range) {
      Reflect.deleteProperty(argv, 'slice');
      process.nextTick(() => argv.splice(length));
      return argv.slice(...range);
    },
  });
  // A runner that the tests themselves start is left as it is.
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(/--require "[^"]*report-hook\.cjs"/, '');
}
