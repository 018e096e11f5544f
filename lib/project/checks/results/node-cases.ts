// Node's own runner takes no further reporter from outside, so its two default forms are read.

import { type Case, type CaseReader, idOf } from './cases.ts';

/** A file without tests counts as one test, until it gets some. */
const IS_FILE = /\.[cm]?[jt]sx?$/;

/** Keeps track of suites by their indent. A suite is a case only if it fails and none of its tests does. */
function nesting() {
  const cases: Case[] = [];
  let open: { indent: number; name: string; from: number }[] = [];
  return {
    cases,
    begin(indent: number, name: string) {
      open = [...open.filter((suite) => suite.indent < indent), { indent, name, from: cases.length }];
    },
    end(indent: number, name: string, status: Case['status']) {
      const own = open.find((suite) => suite.indent === indent && suite.name === name);
      const within = own ? cases.slice(own.from) : [];
      open = open.filter((suite) => suite !== own && suite.indent <= indent);
      const isCase =
        status === 'failed'
          ? !within.some((one) => one.status === 'failed')
          : within.length === 0 && (indent > 0 || !IS_FILE.test(name));
      if (isCase) cases.push({ id: idOf(...open.map((suite) => suite.name), name), status });
    },
  };
}

/** Also as tape, AVA, Bats and Perl print it. */
const tap: CaseReader = (output) => {
  if (!/^(TAP version \d|1\.\.\d+$)/m.test(output)) return [];
  const { cases, begin, end } = nesting();
  const withoutDetails = output.replace(/^( +)---\n[\s\S]*?^\1\.\.\.$/gm, '');
  const rows = /^( *)(?:# Subtest: (.*)|(not )?ok \d+(?: -)? ?(.*?)(?: # (SKIP|TODO|time=).*)?)$/gim;
  for (const [, indent = '', suite, not, name = '', remark] of withoutDetails.matchAll(rows)) {
    if (suite !== undefined) begin(indent.length, suite);
    else end(indent.length, name, remark && remark !== 'time=' ? 'skipped' : not ? 'failed' : 'passed');
  }
  return cases;
};

const spec: CaseReader = (output) => {
  if (!/^ℹ tests \d/m.test(output)) return [];
  const { cases, begin, end } = nesting();
  const rows = /^( *)([▶✔✖﹣⚠]) (.*?)( \([\d.]+m?s\))?( # .*)?$/gm;
  for (const run of output.split(/^✖ failing tests:$[\s\S]*?(?=^> |^[▶✔] |$(?![\s\S]))/m)) {
    for (const [, indent = '', sign, name = '', time, remark] of run.matchAll(rows)) {
      if (!time && sign === '▶') begin(indent.length, name);
      else if (time) end(indent.length, name, remark || sign === '﹣' ? 'skipped' : sign === '✖' ? 'failed' : 'passed');
    }
  }
  return cases;
};

export const NODE_CASE_READERS = [tap, spec];
