import type { Message } from '../../../core/messages/message.ts';
import type { PageStep } from '../../../core/rules/page-steps.ts';
import type { Play } from './play-scenario.ts';
import { inBrowser, type Place, type Session } from './visit.ts';

export interface PlayRequest {
  signIn: PageStep[];
  scenarios: PageStep[][];
}

export interface Plays {
  /** Why the sign-in did not work. No scenario is played after that. */
  refusal: Message | null;
  session?: Session;
  plays: Play[];
  /** What is wrong on the app's first page. A new page inherits it from the layout, and is not to blame. */
  elsewhere: Pick<Play, 'flaws' | 'violations'>;
}

/** Signs in to a running app, and plays scenarios there. */
export function playScenarios(url: string, request: PlayRequest, place: Place): Promise<Plays> {
  const steps = request.signIn.length * (request.scenarios.length + 1) + request.scenarios.flat().length;
  return inBrowser('play', url, request, steps + request.scenarios.length + 1, place);
}
