// Zeus's own time to compare 10,000 tests with their base: from the runner's report to what is new and what is lost.
import { readRun } from '../../lib/project/checks/results/read.ts';
import { readReports } from '../../lib/project/checks/results/reports.ts';
import { lostTests, newFailures } from '../../lib/project/checks/results/seen.ts';
import { packed, unpacked } from '../../lib/shared/jobs/measures.ts';
import { msOf, repeat, spread } from '../support/figures.ts';
import { numbered, writeFiles } from '../support/runs.ts';

const TESTS = numbered(10_000, 'keeps the total of an order with discount ');
const CHECK = { name: 'test', command: 'npm test', runsTests: true };

type Form = (fails: (index: number) => boolean) => { printed?: string; report?: string };

const FORMS: Record<string, Form> = {
  'JUnit XML': (fails) => ({
    report: `<testsuite>${TESTS.map((name, at) => `<testcase classname="file${at % 300}" name="${name}" time="0.01">${fails(at) ? '<failure message="no">1 != 2</failure>' : ''}</testcase>\n`).join('')}</testsuite>`,
  }),
  TAP: (fails) => ({
    printed: `TAP version 13\n${TESTS.map((name, at) => `# Subtest: ${name}\n${fails(at) ? 'not ' : ''}ok ${at + 1} - ${name}\n  ---\n  duration_ms: 1\n  ...\n`).join('')}`,
  }),
  'go test -json': (fails) => ({
    printed: TESTS.flatMap((name, at) => {
      const [Test, word] = [name.replaceAll(' ', '_'), fails(at) ? 'fail' : 'pass'];
      const said = [`=== RUN   ${Test}\n`, `--- ${word.toUpperCase()}: ${Test} (0.00s)\n`];
      return [{ Action: 'run' }, ...said.map((Output) => ({ Action: 'output', Output })), { Action: word }].map(
        (event) => `${JSON.stringify({ Time: '2026-01-01T00:00:00Z', Package: 'shop', Test, ...event })}\n`,
      );
    }).join(''),
  }),
};

function reader({ printed = '', report }: ReturnType<Form>) {
  const folder = writeFiles(report ? { 'report.xml': report } : {});
  return async () => readRun(CHECK, false, printed, await readReports(folder, ['*.xml']), (text) => text).seen;
}

export async function comparing() {
  for (const [name, form] of Object.entries(FORMS)) {
    const base = await packed(new Map([['test', await reader(form((at) => at % 100 === 0))()]]));
    const read = reader(form((at) => at % 100 === 0 || at === 7));
    const times = await repeat(5, () =>
      msOf(async () => {
        const [before, now] = [(await unpacked(base)).get('test'), await read()];
        if (!before || newFailures(before, now).length !== 1 || lostTests(before, now).length > 0)
          throw new Error('The one new failure was not found.');
        await packed(new Map([['test', now]]));
      }),
    );
    console.log(`${name}: ${spread(times, 0)} ms`);
  }
}
