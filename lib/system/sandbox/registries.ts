// The settings of the user's package managers. They say where the registries are, and may hold tokens for them.

import { join } from 'node:path';
import { PUBLIC_REGISTRIES } from '../../core/rules/state/environment.ts';
import { startingEnv } from '../machine/installation.ts';
import { plainFile } from '../machine/plain-file.ts';
import { withoutPasswords } from '../machine/secrets.ts';
import { CARGO_HOME, CONFIG_HOME, GRADLE_HOME, HOME, HOMES, under } from './places.ts';
import { REGISTRY_ADDRESSES, valuesNamed, variablesIn } from './variables.ts';

const NPM_FILES = '.npmrc .yarnrc .yarnrc.yml';
const GIT_FILES = [join(HOME, '.gitconfig'), join(CONFIG_HOME, 'git/config')];

const SETTINGS = [
  ...under(HOME, `${NPM_FILES} .bunfig.toml .pip/pip.conf .gemrc .bundle/config .nuget/NuGet/NuGet.Config`),
  ...under(CONFIG_HOME, 'pnpm/rc pip/pip.conf uv/uv.toml pypoetry/config.toml go/env composer/config.json'),
  ...under(join(HOME, 'Library/Application Support'), 'pip/pip.conf pypoetry/config.toml go/env'),
  ...under(CARGO_HOME, 'config config.toml'),
  ...under(GRADLE_HOME, 'gradle.properties init.gradle init.gradle.kts'),
  ...HOMES.map((home) => join(home, '.m2/settings.xml')),
  ...['/etc/pip.conf', '/etc/npmrc'],
];

/** These hold nothing but logins. */
const LOGINS = [
  ...under(HOME, '.netrc .gem/credentials'),
  ...under(CONFIG_HOME, 'pypoetry/auth.toml composer/auth.json'),
  ...under(CARGO_HOME, 'credentials credentials.toml'),
  ...HOMES.map((home) => join(home, '.m2/settings-security.xml')),
];

const SECRET_ELEMENT = /<(servers|packageSourceCredentials|apikeys|password)>[\s\S]*?<\/\1>/g;
const SECRET_LINE =
  /^(?!\s*[[<]).*(_auth|auth(token|ident)|token|password|secret|extraheader|BUNDLE_\w+__\w+).*[=:].*\n?/gim;

const withoutSecrets = (text: string) => withoutPasswords(text).replace(SECRET_ELEMENT, '').replace(SECRET_LINE, '');

/** Empty for a file that this user may not read, as in the home of a container's account. */
function textOf(path: string): string {
  try {
    return new TextDecoder().decode(plainFile(path) ?? undefined);
  } catch {
    return '';
  }
}

const present = (paths: string[]) => paths.map((path) => ({ path, text: textOf(path) })).filter(({ text }) => text);

/** The files that project code sees. One with a `text` is seen so, and not as it is. */
export function settingsFiles(isInstall: boolean): { path: string; text?: string }[] {
  return present([...SETTINGS, ...GIT_FILES, ...(isInstall ? LOGINS : [])]).map(({ path, text }) =>
    isInstall || withoutSecrets(text) === text ? { path } : { path, text: withoutSecrets(text) },
  );
}

/** The variables in which the user's own settings expect a token. A project's files have no say in that. */
export const tokenVariables = () => present(SETTINGS).flatMap(({ text }) => variablesIn(text));

export function originsIn(text: string): string[] {
  const urls = text.match(/https?:\/\/[^\s"'<>,|]+/g) ?? [];
  return [...new Set(urls.flatMap((url) => URL.parse(url)?.origin ?? []))];
}

const uncommented = (text: string) =>
  text.replace(/^\s*[#;].*|<!--[\s\S]*?-->|(xmlns[:\w]*|schemaLocation)="[^"]*"/gm, '');

export const usersRegistries = () =>
  originsIn([...present(SETTINGS).map(({ text }) => uncommented(text)), ...valuesNamed(REGISTRY_ADDRESSES)].join('\n'));

/** The public registries, the user's, and those at the origins in `named`. */
export const registryHosts = (named: string[]) => [
  ...PUBLIC_REGISTRIES,
  ...[...usersRegistries(), ...named].map((origin) => new URL(origin).hostname),
];

/** Those that the files in the user's own checkout name. */
export function checkoutRegistries(...folders: string[]): string[] {
  const [whole, mixed] = [
    `${NPM_FILES} bunfig.toml uv.toml .cargo/config.toml`,
    'requirements.txt pyproject.toml pom.xml',
  ];
  const texts = (names: string) => present(folders.flatMap((folder) => under(folder, names))).map(({ text }) => text);
  const named =
    /index-url.*|^\[\[tool\.(uv\.index|poetry\.source)\]\][^[]*|<(pluginR|r)epositories>[\s\S]*?<\/\w*epositories>/gm;
  const expanded = (text: string) => text.replace(/\$\{(\w+)\}/g, (_all, name) => startingEnv[name] ?? '');
  return originsIn(
    uncommented(expanded([...texts(whole), ...texts(mixed).flatMap((text) => text.match(named) ?? [])].join('\n'))),
  );
}
