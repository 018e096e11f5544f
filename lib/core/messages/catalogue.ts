// A catalogue has a template for each code in each language. The compiler checks that every language has every code
// with all of its parameters, and that whoever says a message gives them.

import { type Coded, JOINED, type Language, type Param } from './message.ts';

type Slots<Template> = Template extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${string}${' ' | '"'}${string}` ? never : Name) | Slots<Rest>
  : never;

type WithSlots<Name> = (Name extends string ? (template: `${string}{${Name}}${string}`) => void : never) extends (
  template: infer All,
) => void
  ? All & string
  : never;

/** What another language must have, given the English templates. */
export type Translation<English> = {
  [Name in keyof English]: English[Name] extends string ? WithSlots<Slots<English[Name]>> : Translation<English[Name]>;
};

type Sayings<English> = {
  [Name in keyof English]: English[Name] extends string
    ? [Slots<English[Name]>] extends [never]
      ? Coded
      : (params: Record<Slots<English[Name]>, Param>) => Coded
    : Sayings<English[Name]>;
};

type Tree = { [name: string]: string | Tree };

export const SLOT = /\{(\w+)\}/g;

export const TEMPLATES = new Map<string, Record<Language, string>>();

function enter(prefix: string, en: Tree, ko: Tree): object {
  const entries = Object.entries(en).map(([name, template]) => {
    const code = prefix ? `${prefix}.${name}` : name;
    if (typeof template !== 'string') return [name, enter(code, template, ko[name] as Tree)];
    TEMPLATES.set(code, { en: template, ko: ko[name] as string });
    return [name, template.search(SLOT) < 0 ? { code, params: {} } : (params: Coded['params']) => ({ code, params })];
  });
  return Object.fromEntries(entries);
}

/** Enters templates under a prefix, and returns what makes their messages. A code that has been stored keeps its name. */
export const catalogue = <const English extends Tree>(prefix: string, en: English, ko: Translation<English>) =>
  enter(prefix, en, ko as Tree) as Sayings<English>;

/** A key such as `@plan-2` means nothing to a reader, so it becomes "Planning 2". */
const taskName = (language: Language, key: string) =>
  key.replace(/^@([a-z]+)(?:-(.+))?$/, (whole, name: string, rest = '') => {
    const words = TEMPLATES.get(`ownTask.${name}`)?.[language];
    return words ? `${words} ${rest}`.trim() : whole;
  });

export function inLanguage(language: Language, message: Param): string {
  if (typeof message !== 'object') return String(message);
  const { code, params } = message;
  const fill = (name: string) => [params[name] ?? []].flat().map((part) => inLanguage(language, part));
  if (code === JOINED) return fill('parts').join(String(params.separator));
  const template = TEMPLATES.get(code)?.[language];
  // A newer Zeus of the same fleet may have said it.
  if (template === undefined) return [code, ...Object.keys(params).flatMap(fill)].join(' ');
  const filled = (name: string) => (name === 'task' ? taskName(language, fill(name).join()) : fill(name).join());
  return template.replace(SLOT, (_slot, name: string) => filled(name)).trimEnd();
}
