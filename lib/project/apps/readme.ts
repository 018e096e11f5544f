// The commands that a newcomer would type, reading a README from the top to get the app running.

import markdownIt from 'markdown-it';
import { actsOutside } from '../checks/scripts/outside.ts';
import { bareCommand, stepsOf, wordsOf } from '../checks/scripts/shell.ts';

export interface ReadmeCommand {
  command: string;
  /** `state` changes the shell for those after it. `setup` ends by itself, and `other` may be a server. */
  kind: 'cd' | 'state' | 'setup' | 'other';
}

const MAX_LENGTH = 100_000;
const MOST_COMMANDS = 20;
const PROMPT = /^(\(\S+\) )?[$%] (\(\S+\) )?/;
const SHELLS = /^(|sh|bash|zsh|shell|console|terminal|text|txt|shell-?session)$/i;
const OTHER_TOPICS =
  /\b(test(s|ing)?|deploy\w*|docker|contribut\w*|troubleshoot\w*|windows|reset\w*|backups?)\b|테스트|배포|도커|백업/i;
const OWN_TOPICS = /\b(run|start\w*|install\w*|set ?up)\b(?! (the )?(\w+ )?tests)|설치|시작|실행(과|하| 및)/i;
/** What installs a toolchain or a database is the reader's business, and is never run. */
const PROGRAMS =
  /^(npm|npx|pnpm|yarn|bunx?|node|deno|python3?|pip3?|uv|virtualenv|poetry|uvicorn|gunicorn|fastapi|flask|alembic|go|mvn|gradle|java|cargo|make|cp|mkdir|cd|source|\.|export|\.\/[\w./-]+|\.?v?env\/bin\/\w+)$/;
const NOT_FOR_STARTING =
  /^((test|lint|check|format)(:\S*)?|t|type-?check|e2e|pytest|vitest|jest|playwright|ruff|mypy|vet|verify|createsuperuser|-g|--global|--user|--version|-v|--help)$/;
const SETUP =
  /^(install|ci|i|add|sync|venv|virtualenv|build|package|bootJar|migrate|upgrade|tidy|download|generate|cp|mkdir|(db|prisma):\S+)$/;
const SERVES = /^(spring-boot:run|bootRun)$/;

/** Without the variables that are set for it. */
const ownWords = (command: string) =>
  wordsOf(command).filter((word, index, all) => !all.slice(0, index + 1).every((one) => /^\w+=/.test(one)) && word);

function commandOf(command: string): ReadmeCommand[] {
  const words = ownWords(command);
  const [program = ''] = words;
  // An absolute path or `~` leads out of the clone.
  const isOutside = words.some((word) => /^[~/]/.test(word)) || actsOutside(command);
  const isMeant = PROGRAMS.test(program) && !/<[\w -]+>|\\/.test(command) && !isOutside;
  if (!isMeant || words.some((word) => NOT_FOR_STARTING.test(word))) return [];
  if (program === 'cd') return [{ command, kind: 'cd' }];
  if (['source', '.', 'export'].includes(program)) return [{ command, kind: 'state' }];
  if (words.length === 1 && !/^(\.\/|yarn|make)/.test(program)) return [];
  const isSetup =
    (words.some((word) => SETUP.test(word)) || command === 'yarn') && !words.some((word) => SERVES.test(word));
  return [{ command, kind: isSetup ? 'setup' : 'other' }];
}

/** Where lines have a prompt, the others are output. A line after "# or" is another way to do the same. */
function commandsIn(code: string): ReadmeCommand[] {
  const all = code
    .replace(/\\\n\s*/g, '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const prompted = all.filter((line) => PROMPT.test(line)).map((line) => line.replace(PROMPT, ''));
  return (prompted.length > 0 ? prompted : all.filter((_, index) => !/^#\s*(or|또는)\W*$/i.test(all[index - 1] ?? '')))
    .map(bareCommand)
    .flatMap((line) => stepsOf(line) ?? [])
    .flatMap(commandOf);
}

/** From its code blocks. Where one of those may start the app, sentences give only steps that come before it. */
export function readmeCommands(text: string): ReadmeCommand[] {
  const tokens = markdownIt().parse(
    text
      .slice(0, MAX_LENGTH)
      .replace(/^\ufeff/, '')
      .replace(/\p{Zs}/gu, ' '),
    {},
  );
  const found: (ReadmeCommand & { isInline: boolean })[] = [];
  let skippedFrom = Infinity;
  for (const [index, { type, tag, info, content, children }] of tokens.entries()) {
    const [level, title = ''] = [Number(tag[1]), tokens[index + 1]?.content];
    if (type === 'heading_open' && level <= skippedFrom)
      skippedFrom =
        level > 1 && OTHER_TOPICS.test(title) && !(OWN_TOPICS.test(title) && !/docker|windows/i.test(title))
          ? level
          : Infinity;
    if (skippedFrom < Infinity) continue;
    const isBlock = type === 'code_block' || (type === 'fence' && SHELLS.test(info.trim().split(' ')[0] ?? ''));
    const codes = isBlock
      ? [content]
      : (children ?? []).flatMap((child) => (child.type === 'code_inline' ? child.content : []));
    found.push(...codes.flatMap(commandsIn).map((one) => ({ ...one, isInline: !isBlock })));
  }
  const typed = found.flatMap(({ command, isInline }) => (isInline ? [] : command));
  const start = found.findIndex(({ kind, isInline }) => kind === 'other' && !isInline);
  const isMeant = ({ command, kind, isInline }: (typeof found)[number], index: number) =>
    !isInline || start < 0 || (index < start && kind !== 'other' && !typed.includes(command));
  return found
    .filter(isMeant)
    .map(({ command, kind }) => ({ command, kind }))
    .slice(0, MOST_COMMANDS);
}
