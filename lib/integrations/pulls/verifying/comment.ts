// The one comment that Zeus keeps on somebody else's pull request.

import type { Forge, Pull } from '../../../project/forges/forge.ts';
import type { Engine } from '../../../service/engine/engine.ts';
import { markers } from '../line.ts';

/** Safe to repeat. */
export async function keepVerdictComment(engine: Engine, forge: Forge, pull: Pull, text: string): Promise<void> {
  const marker = (await markers(engine))(`verdict ${pull.url}`);
  const body = `${text}\n\n${marker}`;
  // A later one with the marker is somebody's quotation.
  const own = (await forge.pullComments(pull.number)).find((comment) => comment.body.includes(marker));
  if (own?.body !== body) await forge.commentOnPull(pull.number, body, own?.id);
}
