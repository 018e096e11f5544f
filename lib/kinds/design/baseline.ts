// A run's baseline is kept with the run, so a reference that changes or goes away changes nothing.
import type { Capture } from '../../browser/compare/comparison.ts';
import { type Artifact, readArtifact } from '../../store/artifacts.ts';
import type { Database } from '../../store/database.ts';
import { baselineArtifact } from './state.ts';

export const baselineArtifacts = ({ png, ...rest }: Capture, version: number): Artifact[] => [
  { name: baselineArtifact(version, 'png'), mediaType: 'image/png', bytes: png },
  { name: baselineArtifact(version, 'json'), mediaType: 'application/json', bytes: Buffer.from(JSON.stringify(rest)) },
];

export async function storedBaseline(db: Database, runId: string, version: number): Promise<Capture> {
  const read = (type: 'png' | 'json') => readArtifact(db, runId, baselineArtifact(version, type));
  return { ...JSON.parse((await read('json')).toString()), png: await read('png') };
}
