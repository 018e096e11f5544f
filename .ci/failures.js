// Prints each failure in a JSON report of Vitest's, with the start of its message.
import { readFileSync } from 'node:fs';

const { testResults = [] } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const start = (message) => message.split('\n').slice(0, 12).join('\n').slice(0, 1500);

for (const file of testResults) {
  if (file.message) console.log(`FAIL ${file.name}\n${start(file.message)}`);
  for (const test of file.assertionResults.filter(({ status }) => status === 'failed'))
    console.log(`FAIL ${file.name} > ${test.fullName}\n${start(test.failureMessages.join('\n'))}`);
}
