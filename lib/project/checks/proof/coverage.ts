// Which lines of the changed files the selected tests run, where that can be had without installing anything.

import { copyFile, readFile, writeFile } from 'node:fs/promises';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { glob } from 'tinyglobby';
import { awakeNow } from '../../../system/machine/awake.ts';
import { PACKAGE_ROOT } from '../../../system/machine/installation.ts';
import { plainFile } from '../../../system/machine/plain-file.ts';
import { removeTree } from '../../../system/machine/remove-tree.ts';
import { lineAt } from '../../syntax/parse.ts';
import { blocks } from '../diagnostics/reading.ts';
import { newReportFolder } from '../run-check.ts';
import type { Experiment } from './take-out.ts';

/** For each line that can run, whether it has. */
type Lines = [path: string, line: number, hasRun: boolean][];

const TRACER = 'sitecustomize.py';

const fromLcov = (text: string): Lines =>
  blocks(text, /^SF:(.*)$/gm).flatMap(({ name, body }) =>
    [...body.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, count]): Lines[number] => [
      name,
      Number(line),
      count !== '0',
    ]),
  );

/** A block starts on the line of the statement that it belongs to, which runs whether the block does or not. */
const fromGo = (text: string): Lines =>
  [...text.matchAll(/^(.*):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/gm)].flatMap(([, path = '', first, last, count]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, index): Lines[number] => [
      path,
      Number(first) + index,
      count !== '0',
    ]),
  );

/** V8 counts by offsets, which fit only a file that was not compiled on its way in. */
function fromV8(text: string, texts: Map<string, string>): Lines {
  const { result }: { result: Profiler.ScriptCoverage[] } = JSON.parse(text);
  return result.flatMap(({ url, functions }) => {
    const path = url.startsWith('file:') ? fileURLToPath(url) : url;
    const [source, ranges] = [texts.get(path), functions.flatMap((one) => one.ranges)];
    if (source === undefined || ranges[0]?.endOffset !== source.length) return [];
    return [...source.matchAll(/^[ \t}]*(?=\S)/gm)].map(({ index, 0: indent }): Lines[number] => {
      const at = index + indent.length;
      const innermost = ranges.findLast(({ startOffset, endOffset }) => startOffset <= at && at < endOffset);
      return [path, lineAt(source, at), innermost?.count !== 0];
    });
  });
}

/** By path: for each line that can run, whether it has. A file for which there is no coverage has no lines. */
export type Coverage = [path: string, lines: [line: number, hasRun: boolean][]][];

export async function coverageOf({ change, trials }: Experiment, endsAt: number): Promise<Coverage> {
  const files = change.code.filter(({ path, status }) => status !== 'D' && /\.([cm]?[jt]sx?|py|go)$/.test(path));
  if (files.length === 0 || awakeNow() + trials.soundMs >= endsAt) return [];
  const paths = files.map(({ path }) => join(trials.top, path));
  const folder = await newReportFolder(trials.access);
  try {
    await copyFile(join(PACKAGE_ROOT, 'lib/project/checks/proof', TRACER), join(folder, TRACER));
    await writeFile(join(folder, 'wanted'), JSON.stringify(paths));
    const has = (ending: RegExp) => files.some(({ path }) => ending.test(path));
    const env = {
      ZEUS_COVERAGE: folder,
      ...(has(/js$/) && { NODE_V8_COVERAGE: folder }),
      ...(has(/\.py$/) && { PYTHONPATH: folder }),
      ...(has(/\.go$/) && { GOFLAGS: `-coverprofile=${folder}/go.cover` }),
    };
    const { isCutOff } = await trials.run(new Map(), { env, timeoutMs: endsAt - awakeNow() });
    const texts = new Map(paths.map((path) => [path, String(plainFile(path))]));
    const lines: Lines = [];
    for (const path of isCutOff ? [] : await glob('**/*.{json,info,cover}', { cwd: folder, absolute: true })) {
      const text = await readFile(path, 'utf8');
      const read = path.endsWith('.info') ? fromLcov : path.endsWith('.cover') ? fromGo : fromV8;
      // A process that was killed leaves half a report.
      if (read !== fromV8 || text.trimEnd().endsWith('}')) lines.push(...read(text, texts));
    }
    return files.map(({ path }) => {
      const own = lines.filter(([named]) => `/${named}`.endsWith(`/${path}`) || `/${path}`.endsWith(`/${named}`));
      const ran = new Set(own.flatMap(([, line, hasRun]) => (hasRun ? line : [])));
      return [path, [...new Map(own.map(([, line]) => [line, ran.has(line)]))]];
    });
  } finally {
    await removeTree(folder);
  }
}
