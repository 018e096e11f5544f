// `go test -json`, and the text that a script gets from `go test` with or without `-v`.

import { groupBy } from '../../../core/rules/group-by.ts';
import { type Case, type CaseReader, idOf } from './cases.ts';

interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

const EVENT = /^\{"(?:Time|ImportPath)":.*"Action":".*\}$\n?/gm;
const STATUSES: Record<string, Case['status']> = { pass: 'passed', fail: 'failed', skip: 'skipped' };

const eventsIn = (output: string) =>
  (output.match(EVENT) ?? []).flatMap((line): GoEvent[] => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });

/** A package's line comes after its tests. */
function inText(output: string): GoEvent[] {
  const events: GoEvent[] = [];
  let from = 0;
  for (const [, word, Test, name] of output.matchAll(/^ *--- (PASS|FAIL|SKIP): (\S+) \(|^(?:ok {2}|FAIL)\t(\S+)/gm)) {
    if (word) events.push({ Action: word.toLowerCase(), Test });
    else for (const event of events.slice(from)) event.Package = name;
    if (!word) from = events.length;
  }
  return events;
}

export const goCases: CaseReader = (output) =>
  [...eventsIn(output), ...inText(output)].flatMap(({ Action, Package, Test }) => {
    const status = STATUSES[Action];
    return Test && status ? [{ id: idOf(Package, Test), status }] : [];
  });

/** As without `-json` and `-v`: only failed tests, each followed by what it logged. */
export function plainGo(output: string): string {
  const packages = groupBy(eventsIn(output), ({ Package }) => Package);
  const unwrapped = [...packages.values()].flat().map(({ Output = '' }) => Output);
  const text = packages.size > 0 ? unwrapped.join('') + output.replace(EVENT, '') : output;
  if (!/^=== RUN /m.test(text)) return text;
  const logs = new Map<string, string[]>();
  let current: string[] | null = null;
  const lines = text.split('\n').flatMap((line) => {
    const [, begun, word, ended = ''] = /^=== [A-Z]+ +(\S*)|^ *--- ([A-Z]+): (\S+) \(/.exec(line) ?? [];
    if (begun !== undefined) {
      current = (!line.startsWith('=== RUN') && logs.get(begun)) || [];
      logs.set(begun, current);
    } else if (word) current = null;
    else if (current && line.startsWith('    ')) current.push(line);
    else return line;
    return word === 'FAIL' ? [line.trim(), ...(logs.get(ended) ?? [])] : [];
  });
  return lines.join('\n');
}
