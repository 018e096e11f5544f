import { existsSync, readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../features/', import.meta.url);

/** Each file in `features/` is one screen. */
export function loadFeatures() {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => file.endsWith('.json'))
    .map((file) => ({ slug: file.slice(0, -5), ...JSON.parse(readFileSync(new URL(file, folder), 'utf8')) }))
    .sort((a, b) => a.order - b.order);
}
