// What a check's script says, as far as it can be told without running it.

const DOES_NOTHING = /^(true|:|exit( 0)?|echo\b[^|]*|node -e (0|''|""|["']?process\.exit\(0?\)["']?))?$/;

/** Whether a script passes whatever the code is like. */
export function cannotFail(script: string): boolean {
  const doesNothing = (step: string) => DOES_NOTHING.test(step.trim());
  const last =
    script
      .replace(/;\s*$/, '')
      .split(/\|\||;/)
      .at(-1) ?? '';
  // An `exit` in brackets ends only those.
  const mayExit = /\bexit [^0]/.test(script.replace(/\(.*\)/, ''));
  return script.trim() !== '' && last.split('&&').every(doesNothing) && !mayExit;
}

/** Whether a script still has to pass all that it had to. */
export const onlyAdds = (before: string, after: string) =>
  after === before || (after.startsWith(`${before} && `) && !/[|;\n]|[^&]&[^&]/.test(after.slice(before.length)));

/** The files that a script runs as the check itself, as against code that it checks. */
export function checkFilesOf(script: string): string[] {
  const run = script.matchAll(
    /(?:(?:^|[\s&;(])(?:sh|bash|node|tsx|python3?) +(?:\.\/)?|(?:^|[&;(] *)\.\/)(\w[\w./-]*)/g,
  );
  return [...run].flatMap(([, path = '']) => (/check|test|lint|verif|\.sh$/.test(path) ? [path] : []));
}
