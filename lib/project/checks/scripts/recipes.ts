// The targets of a Makefile or a justfile.

import { textIn } from '../stacks/stack.ts';

const RECIPE_FILES = {
  make: ['GNUmakefile', 'Makefile', 'makefile'],
  just: ['justfile', 'Justfile', '.justfile'],
};
export type RecipeTool = keyof typeof RECIPE_FILES;

export interface Recipes {
  file: string;
  has(target: string): boolean;
  /** Its commands, after those of the targets that it needs. */
  scriptOf(target: string): string;
}

const RULE = /^@?([\w-][\w .-]*?)((?: +[*+]?\w+=\S+| +[*+]\w+)*) *::?(?!=)([^\n=]*)\n((?:(?:[ \t].*|#.*)?\n)*)/gm;

export async function readRecipes(dir: string, tool: RecipeTool): Promise<Recipes | null> {
  for (const file of RECIPE_FILES[tool]) {
    const text = await textIn(dir, file);
    if (text) return { file, ...recipesIn(`${text.replace(/\\\n\s*/g, ' ')}\n`) };
  }
  return null;
}

function recipesIn(text: string): Omit<Recipes, 'file'> {
  const rules = new Map<string, { needs: string[]; lines: string[] }>();
  for (const [, names = '', , rest = '', body = ''] of text.matchAll(RULE)) {
    const [needs = '', inline = ''] = rest.replace(/#.*/, '').split(/;(.*)/);
    const lines = [inline, ...body.split('\n')]
      .map((line) =>
        line
          .trim()
          .replace(/^[@+]+/, '')
          .replace(/^-@?(.*)/, '($1 || true)'),
      )
      .filter((line) => line && !/^(#|\$\((info|warning) )/.test(line));
    for (const name of names.split(/ +/)) {
      const known = rules.get(name) ?? { needs: [], lines: [] };
      rules.set(name, { needs: [...known.needs, ...needs.trim().split(/\s+/)], lines: [...known.lines, ...lines] });
    }
  }
  function linesOf(target: string, seen: Set<string>): string[] {
    const rule = rules.get(target);
    if (!rule || seen.has(target)) return [];
    seen.add(target);
    const called = (line: string) => /^(?:\$[({]MAKE[)}]|make|just) ([\w-]+)$/.exec(line)?.[1];
    return [
      ...rule.needs.filter((name) => !name.includes('.')).flatMap((name) => linesOf(name, seen)),
      ...rule.lines.flatMap((line) => (rules.has(called(line) ?? '') ? linesOf(called(line) ?? '', seen) : line)),
    ];
  }
  return { has: (target) => rules.has(target), scriptOf: (target) => linesOf(target, new Set()).join(' && ') };
}
