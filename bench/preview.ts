// How the time to preview a plan grows with its items. Run with `npm run bench:preview`.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { preview } from '../lib/kinds/milestone/preview.ts';
import { git } from '../lib/system/git/git.ts';
import { median, msOf, repeat } from './support/figures.ts';
import { newFolder } from './support/zeus.ts';

const REPEATS = 9;

/** Each item as text. Every `src/f<n>.ts` exists, and imports the file of half its number. */
const SHAPES: Record<string, (n: number) => string> = {
  'files and imports': (n) =>
    `**Task ${n}**\n  - Files: \`src/f${n}.ts\` (imports \`src/f${n >> 2}.ts\`)\n  - [ ] A step`,
  'ids and one shared file': (n) => `T${n + 1} [P] Extend src/f0.ts${n > 0 ? ` (depends on T${n})` : ''}`,
  'no files': (n) => `Task number ${n}`,
};

async function medianMs(items: number, itemOf: (n: number) => string): Promise<number> {
  const dir = newFolder();
  const numbers = [...Array(items).keys()];
  await git(dir, ['init']);
  await mkdir(join(dir, 'src'));
  for (const n of numbers) await writeFile(join(dir, `src/f${n}.ts`), `import './f${n >> 1}';\n`);
  await writeFile(join(dir, 'milestone.md'), `## Phase 1\n\n${numbers.map((n) => `- [ ] ${itemOf(n)}\n`).join('')}`);
  await git(dir, ['add', '--all']);
  await git(dir, ['commit', '-m', 'Start']);
  const once = async () => {
    const { tasks } = await preview(dir, { dir }, 'en');
    if (tasks.length !== items) throw new Error(`The preview has ${tasks.length} of ${items} tasks.`);
  };
  return median(await repeat(REPEATS, () => msOf(once)));
}

for (const [shape, itemOf] of Object.entries(SHAPES)) {
  const [small, large] = [await medianMs(200, itemOf), await medianMs(2000, itemOf)];
  console.log(
    `${shape}: 200 items ${small.toFixed(0)} ms, 2,000 items ${large.toFixed(0)} ms, ${(large / small).toFixed(1)}×`,
  );
}
