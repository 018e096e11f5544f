// How a frontend finds its backend.
import { filesIn, sourcesOf } from './source-files.ts';

const SOURCES = ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,vue,svelte,html}', '{package,proxy*}.json', '.env{,.development}'];
const NOT_THE_APP = /\.(test|spec)\.|playwright|cypress|(^|\/)(e2e|tests?)\//;

export const backendEnv = (url: string) => ({
  BACKEND_URL: url,
  VITE_BACKEND_URL: url,
  NEXT_PUBLIC_BACKEND_URL: url,
});

/** The port that a frontend's code names most often, unless it reads `BACKEND_URL`. The backend has to have it. */
export async function namedBackendPort(dir: string): Promise<number | null> {
  const counts = new Map<number, number>();
  const paths = (await filesIn(dir, ...SOURCES)).filter((path) => !NOT_THE_APP.test(path));
  for await (const { text } of sourcesOf(dir, paths)) {
    if (/env\.(VITE_|NEXT_PUBLIC_)?BACKEND_URL\b/.test(text)) return null;
    for (const [, port] of text.matchAll(/\/\/(?:localhost|127\.0\.0\.1):(\d{4,5})\b/g))
      counts.set(Number(port), (counts.get(Number(port)) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).find(([port]) => port < 2 ** 16)?.[0] ?? null;
}
