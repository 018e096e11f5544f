// How often Cargo compiles a dependency. Each time leaves a line in a log.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writingInTurn } from '../support/calculator.ts';
import { repository } from '../support/repositories.ts';
import { read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { timeout } from '../support/stack-runs.ts';
import { toolchainEnv } from '../support/toolchains.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer(toolchainEnv());

const manifest = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n`;
const source = (one, more = '') =>
  `pub fn one() -> usize { ${one} }\n#[test]\nfn is_one() { assert_eq!(one(), 1); }\n${more}`;
const doubling = (body, one = 'dep::word().len()') => ({
  'src/lib.rs': source(
    one,
    `pub fn double(a: i32) -> i32 { ${body} }\n#[test]\nfn doubles() { assert_eq!(double(3), 6); }\n`,
  ),
});

const BUILT_IN = 'include_str!(concat!(env!("OUT_DIR"), "/word")).into()';
const BY_ITS_PATH = 'std::fs::read_to_string(concat!(env!("OUT_DIR"), "/word")).unwrap()';

async function checkedProject(word) {
  const log = join(writeFiles(tempDir(), { log: '' }), 'log');
  const dep = repository({
    'Cargo.toml': manifest('dep'),
    'src/lib.rs': `pub fn word() -> String { ${word} }\n`,
    'build.rs': `use std::{env, fs};\nfn main() {
      fs::write(env::var("OUT_DIR").unwrap() + "/word", "a").unwrap();
      fs::write("${log}", fs::read_to_string("${log}").unwrap() + "x").unwrap();
    }`,
  });
  const dir = repository({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': `${manifest('calc')}[dependencies]\ndep = { git = "file://${dep}" }\n`,
    'src/lib.rs': source('dep::word().len()'),
  });
  expect((await zeus().api('POST', '/checks', { dir })).body.checks).toMatchObject([{ ok: true }]);
  async function change(...attempts) {
    const { request } = scriptedAgent({ implementer: writingInTurn(...attempts) });
    const asked = { kind: 'change', description: 'Add double', dir, oversight: 'auto', review: false };
    const { result, tasks } = await zeus().build({ ...asked, ...request });
    return { result, attempts: tasks[0].attempts, builds: read(log).length };
  }
  return change;
}

test("later runs use the base's build of the dependencies, and compile their own code", { timeout }, async () => {
  const change = await checkedProject(BUILT_IN);
  expect(await change(doubling('a * 2'))).toEqual({ result: 'SUCCESS', attempts: 1, builds: 1 });
  expect(await change(doubling('a + a', '2'), doubling('a + a'))).toEqual({
    result: 'SUCCESS',
    attempts: 2,
    builds: 1,
  });
});

test('a first failure with the copy is confirmed without it', { timeout }, async () => {
  const change = await checkedProject(BUILT_IN);
  expect(await change(doubling('a * 3'), doubling('a * 2'))).toEqual({ result: 'SUCCESS', attempts: 2, builds: 2 });
  expect(await change(doubling('a * 4'), doubling('a + a'))).toEqual({ result: 'SUCCESS', attempts: 2, builds: 2 });
});

test('a dependency that works only where it was built fails no work', { timeout }, async () => {
  const change = await checkedProject(BY_ITS_PATH);
  expect(await change(doubling('a * 2'))).toEqual({ result: 'SUCCESS', attempts: 1, builds: 2 });
  expect(await change(doubling('a + a'))).toEqual({ result: 'SUCCESS', attempts: 1, builds: 3 });
});
