// Reads a JSON report of Vitest's. Prints each file's time, then each failure with the start of its message.
// With `--keep`, the times go into e2e/seconds.json, by which the next run orders its queue.
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';

const KEPT = 'e2e/seconds.json';
const { testResults = [] } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const start = (message) => message.split('\n').slice(0, 12).join('\n').slice(0, 1500);

const times = testResults
  .map(({ name, startTime, endTime }) => [relative('.', name), Math.round((endTime - startTime) / 1000)])
  .filter(([path]) => path.startsWith('e2e/'));
for (const [path, seconds] of times.toSorted(([, one], [, other]) => other - one))
  console.log(`${String(seconds).padStart(5)} s  ${path}`);
if (process.argv.includes('--keep'))
  writeFileSync(KEPT, `${JSON.stringify(Object.fromEntries(times.sort()), null, 2)}\n`);

for (const file of testResults) {
  if (file.message) console.log(`FAIL ${file.name}\n${start(file.message)}`);
  for (const test of file.assertionResults.filter(({ status }) => status === 'failed'))
    console.log(`FAIL ${file.name} > ${test.fullName}\n${start(test.failureMessages.join('\n'))}`);
}
