import { text as textIn } from 'node:stream/consumers';
import { sentences } from '../../../../lib/core/messages/message.ts';
import { cliSays } from '../../../messages/index.ts';
import { verdictText } from '../../../review-text.ts';
import { tell } from '../../../terminal.ts';
import { verdictOn } from './verdict.ts';

/** Only this exit code stops a push, so a Zeus that is missing or broken stops none. */
export const STOPS_PUSH = 75;

/** Git gives a line for each ref: its name and commit here, and its name and commit there. */
export async function prePush(dir: string): Promise<void> {
  for (const row of (await textIn(process.stdin)).split('\n')) {
    const [name = '', commit = '', theirs = ''] = row.split(' ');
    if (!theirs.startsWith('refs/heads/') || /^0+$/.test(commit)) continue;
    const run = await verdictOn({
      dir,
      ref: name.startsWith('refs/heads/') ? name.slice('refs/heads/'.length) : commit,
    });
    tell(sentences('Zeus:', verdictText(run)));
    if (run.result !== 'FAILED') continue;
    tell(cliSays.hook.pushStopped);
    process.exitCode = STOPS_PUSH;
    return;
  }
}
