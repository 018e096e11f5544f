import { relative } from 'node:path';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import measured from '../seconds.json' with { type: 'json' };

const seconds: Record<string, number> = measured;

/** A new file may be long, and does no harm at the front. The unit tests share workers, so they stay together. */
const secondsOf = ({ moduleId, project }: TestSpecification) =>
  project.name === 'unit' ? 0 : (seconds[relative(project.config.root, moduleId)] ?? Number.MAX_SAFE_INTEGER);

/** One queue for all suites, with the longest files first, so that no core is idle at the end. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).toSorted((one, other) => secondsOf(other) - secondsOf(one));
  }
}
