// The variables of the user's shell that project code gets. They say where toolchains, caches, registries and
// certificates are. None of them changes what a test does.

import { withoutPasswords } from '../machine/secrets.ts';
import { childEnv } from '../processes/child-env.ts';

const anyOf = (...lists: string[]) => new RegExp(`^(${lists.join(' ').replaceAll(' ', '|')})$`, 'i');

/** These name a folder or a file that a toolchain reads. */
export const TOOLCHAIN_PLACES = anyOf(
  'JAVA_HOME M2_HOME MAVEN_HOME GRADLE_HOME ANDROID_(HOME|SDK_ROOT) GOROOT GOENV RUSTUP_HOME DOTNET_ROOT',
  'PYENV_ROOT RBENV_ROOT NVM_DIR FNM_DIR VOLTA_HOME ASDF_(DATA_)?DIR MISE_(DATA|CONFIG)_DIR SDKMAN_DIR GEM_HOME',
  'SSL_CERT_(FILE|DIR) NODE_EXTRA_CA_CERTS (REQUESTS|CURL)_CA_BUNDLE GIT_SSL_CAINFO NIX_SSL_CERT_FILE PIP_CERT',
  'CARGO_HTTP_CAINFO npm_config_cafile PIP_FIND_LINKS DEVELOPER_DIR SDKROOT',
);

/** These name a folder that a package manager writes. */
export const CACHE_PLACES = anyOf(
  'GOCACHE GOMODCACHE (PIP|UV|POETRY|BUN_INSTALL|COMPOSER)_CACHE_DIR UV_PYTHON_INSTALL_DIR COREPACK_HOME',
  '(YARN|CYPRESS)_CACHE_FOLDER PLAYWRIGHT_BROWSERS_PATH NUGET_PACKAGES p?npm_config_(cache|store_dir)',
);

/** These hold a registry's address, perhaps with a password in it. */
export const REGISTRY_ADDRESSES = anyOf(
  'npm_config_(@[\\w.-]+:)?registry YARN_(NPM_)?REGISTRY(_SERVER)? (COREPACK_NPM|BUN_CONFIG)_REGISTRY',
  '(PIP|UV)_(EXTRA_)?INDEX_URL UV_(DEFAULT_)?INDEX GOPROXY GOSUMDB CARGO_REGISTRIES_\\w+_INDEX',
  'RUSTUP_DIST_SERVER MVNW_REPOURL BUNDLE_MIRROR__\\w+',
);

const SETTINGS = anyOf(
  'PATH HOME USER LOGNAME TMPDIR XDG_(CACHE|CONFIG|DATA|STATE)_HOME GOPATH CARGO_HOME PNPM_HOME GRADLE_USER_HOME',
  'GO(PRIVATE|NOPROXY|NOSUMDB|INSECURE|TOOLCHAIN) GEM_PATH RUSTUP_AUTO_INSTALL DO_NOT_TRACK UV_NATIVE_TLS',
  'npm_config_(strict_ssl|(prefer_)?offline|audit|fund|update_notifier|nodedir|fetch_\\w+)',
  'PIP_(TRUSTED_HOST|(DEFAULT_)?TIMEOUT|COMPILE|DISABLE_PIP_VERSION_CHECK) COREPACK_(ENABLE_\\w+|INTEGRITY_KEYS)',
);

const REGISTRY_TOKENS = anyOf(
  'NPM_(AUTH_)?TOKEN NODE_AUTH_TOKEN npm_config_.*_auth(Token)? YARN_NPM_AUTH_\\w+ COREPACK_NPM_(TOKEN|USERNAME|PASSWORD)',
  'UV_INDEX_\\w+_(USERNAME|PASSWORD) POETRY_HTTP_BASIC_\\w+ CARGO_REGISTRIES_\\w+_TOKEN COMPOSER_AUTH BUNDLE_\\w+__\\w+',
);

const PROXIES = anyOf('(https?|all|no)_proxy');

/** Java takes a trust store, a proxy and its memory from these, among options that would change an application. */
const JAVA_OPTIONS = anyOf('JAVA_TOOL_OPTIONS MAVEN_OPTS GRADLE_OPTS');
const javaOption = (hasOwnNetwork: boolean) =>
  new RegExp(`^-(X|Djavax\\.net\\.ssl\\.${hasOwnNetwork ? '' : '|Dhttps?\\.(nonP|p)roxy'})`);

/** As on a CI runner. */
const FIXED = { LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8', TZ: 'UTC' };

const usersVariables = () => Object.entries(childEnv()).map(([name, value = '']) => ({ name, value }));

export const valuesNamed = (names: RegExp) =>
  usersVariables().flatMap(({ name, value }) => (names.test(name) && value) || []);

interface Wanted {
  /** Further names. */
  names: string[];
  isInstall: boolean;
  /** Then Zeus goes through the user's proxy on its behalf. */
  hasOwnNetwork: boolean;
}

export function allowedVariables({ names, isInstall, hasOwnNetwork }: Wanted): Record<string, string> {
  function passed(name: string, value: string): string | null {
    if (PROXIES.test(name)) return hasOwnNetwork ? null : value;
    if (names.includes(name) || [TOOLCHAIN_PLACES, CACHE_PLACES, SETTINGS].some((one) => one.test(name))) return value;
    if (REGISTRY_ADDRESSES.test(name)) return isInstall ? value : withoutPasswords(value);
    if (!JAVA_OPTIONS.test(name)) return isInstall && REGISTRY_TOKENS.test(name) ? value : null;
    const kept = value.split(/\s+/).filter((option) => javaOption(hasOwnNetwork).test(option));
    return kept.join(' ') || null;
  }
  const kept = usersVariables().flatMap(({ name, value }) => {
    const given = passed(name, value);
    return given === null ? [] : [[name, given]];
  });
  return { ...FIXED, ...Object.fromEntries(kept) };
}

/** The user's variables that a check does not get. */
export function withheldVariables(names: string[]): string[] {
  const allowed = allowedVariables({ names, isInstall: false, hasOwnNetwork: false });
  return usersVariables().flatMap(({ name, value }) => (value && !(name in allowed) ? name : []));
}

/** The variables that a file of settings refers to, as `$NAME`, `${NAME}` or `{env:NAME}`. */
export const variablesIn = (text: string) => text.match(/(?<=\$\{?(env\.)?|\{env:)[A-Z_][A-Z\d_]*/g) ?? [];
