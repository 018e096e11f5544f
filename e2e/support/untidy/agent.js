// A `command` agent with the habits of a capable model, which does the work in the end: node agent.js SEED FOLDER.
// It goes by its prompt and the files. FOLDER only counts its turns, so that each throws other dice, and logs its habits.
import { createHash } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { dice } from '../dice.js';
import { builders } from './builders.js';
import { judges } from './judges.js';

const [seed, folder] = process.argv.slice(2);
const { ZEUS_ROLE: role, ZEUS_PURPOSE: purpose, ZEUS_TASK: task, ZEUS_TASK_TITLE: title } = process.env;
const name = createHash('sha256').update([seed, role, purpose, task].join()).digest('hex');
appendFileSync(join(folder, name), '.');
const nth = readFileSync(join(folder, name)).length;
const random = dice(createHash('sha256').update(`${name} ${nth}`).digest().readUInt32BE() >>> 4);

const turn = {
  ...random,
  prompt: await text(process.stdin),
  title,
  nth,
  /** Whether it gives in to a habit now. */
  tends(habit, probability) {
    const does = random.chance(probability);
    if (does) appendFileSync(join(folder, 'habits'), `${habit}\n`);
    return does;
  },
};

if (role === 'implementer' && turn.tends('crashes', 0.03)) {
  console.error('TypeError: terminated');
  process.exit(1);
}
(judges[purpose] ?? builders[role])(turn);
console.log(turn.pick(['All done!', 'Everything passes. ✅', '작업을 완료했습니다.']));
