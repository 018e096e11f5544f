// Commands that need no server, against Node doing nothing.
import { execFileSync } from 'node:child_process';
import { median, msOf, repeat } from '../support/figures.ts';
import { CLI } from '../support/zeus.ts';

const REPEATS = 21;

const time = (...args: string[]) => msOf(() => execFileSync(process.execPath, args, { env: {} as NodeJS.ProcessEnv }));

export async function commands(): Promise<void> {
  for (const args of [['--help'], ['parse', '쇼핑몰 만들어줘']]) {
    const pairs = await repeat(REPEATS, async () => ({ node: await time('-e', '0'), zeus: await time(CLI, ...args) }));
    const [node, zeus] = [median(pairs.map((pair) => pair.node)), median(pairs.map((pair) => pair.zeus))];
    console.log(`zeus ${args[0]}: ${zeus.toFixed(0)} ms against ${node.toFixed(0)} ms, ${(zeus / node).toFixed(1)}×`);
  }
}
