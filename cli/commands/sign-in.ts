import { cliSays } from '../messages/index.ts';
import { printAnswer } from '../session.ts';

export const saveSignIn = (id: string, options: { json?: boolean }) =>
  printAnswer<{ path: string }>(options, ['POST', `/runs/${encodeURIComponent(id)}/sign-in/save`], cliSays.signInSaved);
