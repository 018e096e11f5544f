// What a check's script says, as far as it can be told without running it.
import { decidingCommandsOf, mayExitWithError, stepsOf } from '../scripts/shell.ts';

const DOES_NOTHING = /^(true|:|exit( 0)?|echo\b[^|]*|node -e (0|''|""|["']?process\.exit\(0?\)["']?))?$/;

/** Whether a script passes whatever the code is like. */
export function cannotFail(script: string): boolean {
  const deciding = decidingCommandsOf(script);
  return deciding.length > 0 && deciding.every((command) => DOES_NOTHING.test(command)) && !mayExitWithError(script);
}

/** Whether a script still has to pass all that it had to. */
export function onlyAdds(before: string, after: string): boolean {
  const added = after.startsWith(`${before} && `) && stepsOf(after.slice(`${before} && `.length));
  return after === before || (added ? !added.some((step) => step.includes('|')) : false);
}

/** The files that a script runs as the check itself, as against code that it checks. */
export function checkFilesOf(script: string): string[] {
  const run = script.matchAll(
    /(?:(?:^|[\s&;(])(?:sh|bash|node|tsx|python3?) +(?:\.\/)?|(?:^|[&;(] *)\.\/)(\w[\w./-]*)/g,
  );
  return [...run].flatMap(([, path = '']) => (/check|test|lint|verif|\.sh$/.test(path) ? [path] : []));
}
