import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { splitTests } from '../test-guard/inline-tests.ts';
import { rust } from './rust.ts';

const CODE = 'pub fn one() -> u8 {\n    1\n}';

async function provesLittle(text) {
  const part = await rust.detect(
    writeFiles(tempDir(), { 'Cargo.toml': '[package]\nname = "one"\n', 'src/lib.rs': text }),
  );
  return part.checks[0].provesLittle;
}

test.for(['#[test]', '#[tokio::test]', '#[rstest]', '#[test_case(1)]'])(
  '%s makes a function a test',
  async (attribute) => {
    const tests = `${attribute}\nfn is_one() {\n    assert_eq!(one(), 1);\n}`;
    expect(splitTests('src/lib.rs', `${CODE}\n${tests}`)).toEqual({ code: CODE, tests });
    expect(await provesLittle(`${CODE}\n${tests}`)).toBe(false);
  },
);

test('an empty module for tests is no test', async () => {
  expect(await provesLittle(`${CODE}\n#[cfg(test)]\nmod tests {}`)).toBe(true);
});
