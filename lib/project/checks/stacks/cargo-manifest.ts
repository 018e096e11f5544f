// What Zeus reads in `Cargo.toml`.

import { parse as parseToml } from 'smol-toml';
import { isRecord } from '../../plans/loose.ts';
import { listOf, parsed } from '../sources/source.ts';

const tableAt = (table: Record<string, unknown>, key: string) => (isRecord(table[key]) ? table[key] : {});

export function readCargoManifest(text: string) {
  const manifest = parsed(text, parseToml);
  const workspace = tableAt(manifest, 'workspace');
  const holders = [manifest, workspace, ...Object.values(tableAt(manifest, 'target')).filter(isRecord)];
  const dependencies = holders
    .flatMap((holder) => ['dependencies', 'dev-dependencies', 'build-dependencies'].map((key) => tableAt(holder, key)))
    .flatMap((table) => Object.keys(table).map((name) => ({ name, features: listOf(tableAt(table, name).features) })));
  return {
    isWorkspace: 'workspace' in manifest,
    dependencies,
    rustVersion: [manifest, workspace]
      .map((holder) => tableAt(holder, 'package')['rust-version'])
      .find((version) => typeof version === 'string'),
  };
}
