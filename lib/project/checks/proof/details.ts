// From the measurements to what stands beside each changed line.

import type { CodePlace } from '../../../core/rules/state/proof.ts';
import type { Mark, MarkedLine, ProofDetails, TriedTest } from '../../../core/rules/state/proof-details.ts';
import { lineAt } from '../../syntax/parse.ts';
import type { Change, CodeFile } from './change.ts';
import { linesThatAct } from './change.ts';
import type { Measured } from './measure.ts';
import { KnownTests } from './noticing.ts';

const MOST_CODE_LINES = 60;

interface Seen {
  noticedBy: string[] | undefined;
  hasRun: boolean | undefined;
  /** What has become of faults in this line alone. */
  alone: 'caught' | 'missed' | undefined;
}

function markOf({ noticedBy, hasRun, alone }: Seen): Mark {
  if (hasRun === false) return 'unrun';
  if (alone === 'caught') return 'noticed';
  if (alone === 'missed' || noticedBy?.length === 0) return hasRun ? 'run' : 'unnoticed';
  return noticedBy ? 'within' : 'untried';
}

function testsIn(change: Change, outputs: [string, string][]): TriedTest[] {
  const known = new KnownTests(change.tests, new Set());
  return [...new Map(outputs.toReversed())].reverse().map(([name, without]) => {
    const place = known.placeOf(name);
    if (!place) return { name, without };
    const [file, [first, last]] = [place.path, place.lines];
    const all = change.files.find(({ path }) => path === file)?.now.split('\n') ?? [];
    const own = all.slice(first - 1, Math.min(last, first + MOST_CODE_LINES));
    const indent = /^\s*/.exec(own[0] ?? '')?.[0] ?? '';
    const code = own.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join('\n');
    return { name, without, written: { file, line: first, code } };
  });
}

export function detailsOf(change: Change, { spots, guard, outputs = [] }: Measured): ProofDetails {
  const tried = guard?.parts ?? spots.parts;
  const parts: ProofDetails['parts'] = [];

  function linesOf(file: CodeFile): MarkedLine[] {
    const coverage = new Map(spots.coverage?.find(([path]) => path === file.path)?.[1]);
    const acting = linesThatAct(file).map(({ number }) => number);
    return file.parts.flatMap(({ type, name, start, end }) => {
      const [first, last] = [lineAt(file.now, start), lineAt(file.now, end)];
      const trial = tried.find((one) => one.file === file.path && one.line === first && one.text === name);
      if (type === 'removed' || (type === 'value' && !trial)) return [];
      const tests = (trial?.outputs ?? []).map(([id, without]) => ({ name: id, without }));
      const part = parts.push({ name, tests, hasCoverage: coverage.size > 0, isRefactored: Boolean(guard) }) - 1;
      const own = acting.filter((line) => line >= first && line <= last);
      const covered = [...coverage.keys()].filter((line) => line >= first && line <= last).sort((a, b) => a - b);
      return own.map((line) => {
        const isHere = (one: CodePlace) => one.file === file.path && one.line === line;
        const survivor = spots.survivors.find(isHere);
        const isCaught = spots.caught?.some(isHere) || (own.length === 1 && !guard && Boolean(trial?.noticedBy.length));
        const alone = survivor ? 'missed' : isCaught ? 'caught' : undefined;
        const fault = survivor?.text.split('\n').at(-1)?.slice(1);
        // The further lines of a statement run when its first does.
        const hasRun = coverage.get(covered.findLast((one) => one <= line) ?? 0);
        return { line, part, fault, mark: markOf({ noticedBy: trial?.noticedBy, hasRun, alone }) };
      });
    });
  }

  const files = change.code.map((file) => ({ path: file.path, text: file.now, lines: linesOf(file) }));
  return { files, parts, tests: testsIn(change, [...outputs, ...tried.flatMap((one) => one.outputs ?? [])]) };
}
