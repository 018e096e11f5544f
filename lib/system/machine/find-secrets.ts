import { knownSecretsIn } from './secrets.ts';

/** A shorter one, such as a test database's password, is also an ordinary word. */
const LEAST_KNOWN = 16;
/** Keys that secretlint's preset has no rule for, or knows only in older forms. */
const MORE = /\b(?:[sr]k_live_\w{20,}|AKIA(?!\w*EXAMPLE)[A-Z0-9]{16}|AIza[\w-]{35}|sk-(?:ant|proj)-[\w-]{32,})/g;
/** An address with a password is harmless where its host is the reader's own machine or made up. */
const IS_LOCAL = /^\w[\w+]*:\/\/[^@]*@(?:[^.:/]+(?:[:/]|$)|127\.|0\.0\.0\.0|[\w.-]*\b(?:example|test|local|invalid)\b)/;

/** Loading secretlint and running it cost more than a save, so only text with the start of some secret gets there. */
const MAY_HOLD =
  /PRIVATE KEY|secret_?access_?key|:\/\/[^\s:/@]+:[^\s@]+@|hooks\.slack|_authToken|\b(?:gh[pousr]_|github_pat_|npm_|xox\w-|xapp-|sk-|SG\.|shp\w\w_|lin_api_|ops_)[\w-]{10}/i;

async function linted(filePath: string, content: string): Promise<string[]> {
  const [{ lintSource }, { rules }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // Without the rule that lets a comment switch the others off.
  const scanners = rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule }));
  const { messages } = await lintSource({
    source: { filePath, content, contentType: 'text' },
    options: {
      config: { rules: scanners } as Parameters<typeof lintSource>[0]['options']['config'],
      noPhysicFilePath: true,
    },
  });
  return messages
    .map(({ range: [from, to] }) => content.slice(from, to))
    .filter((found) => found && !IS_LOCAL.test(found));
}

/** The keys, tokens and passwords in a file: by their form, or because this process has been given them. */
export const secretsIn = async (path: string, text: string) => [
  ...(MAY_HOLD.test(text) ? await linted(path, text) : []),
  ...(text.match(MORE) ?? []),
  ...knownSecretsIn(text).filter(({ length }) => length >= LEAST_KNOWN),
];
