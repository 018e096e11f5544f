import { relative } from 'node:path';
import { BaseSequencer } from 'vitest/node';
import seconds from '../seconds.json' with { type: 'json' };

/** A new file may be long, and is harmless at the front. The unit tests are short, and fill the end of the queue. */
const secondsOf = ({ moduleId, project }) =>
  project.name === 'unit' ? 0 : (seconds[relative(project.config.root, moduleId)] ?? Number.MAX_SAFE_INTEGER);

/** One queue for all suites, with the longest files first, so that no core is idle at the end. */
export class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).toSorted((one, other) => secondsOf(other) - secondsOf(one));
  }
}
