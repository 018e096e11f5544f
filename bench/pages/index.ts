// What Zeus finds, with no model, on pages that pass their scenario.
import { measurePages } from './measure.ts';

const TARGET_MS = 2000;

const { rows, msPerPage } = await measurePages();
console.table(rows.map(({ found, inTwin, ...row }) => ({ ...row, found: found.join(), inTwin: inTwin.join() })));
const found = rows.filter((row) => row.found.includes(row.kind)).length;
const flagged = rows.filter(({ inTwin }) => inTwin.length > 0).length;
console.log(`Flaws found: ${found} of ${rows.length}. Twins flagged: ${flagged}.`);
console.log(`The visit took ${Math.round(msPerPage)} ms a page. The target is ${TARGET_MS}.`);
process.exitCode = found === rows.length && flagged === 0 && msPerPage < TARGET_MS ? 0 : 1;
