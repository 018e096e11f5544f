// What a file of a project is for, by its path.

import { extname } from 'node:path';
import { MODULES } from './stacks/index.ts';

const TEST_FOLDER = /(^|\/)tests?\//;
/** What tests compare their results with. */
const GOLDEN =
  /(^|\/)(__)?(goldens?|(file_)?snapshots?|approvals|testdata|test-data|test_data)(__)?\/.*\.(?![cm]?[jt]sx?$|py$|go$|rs$|java$|kt$)\w+$|\.(snap|ambr|golden)$|[._-](approved|expected|golden)\.\w+$/;
const DOCUMENT =
  /^(docs?|\.github|\.vscode|\.idea)\/|(^|\/)(README|CHANGE(S|LOG)|HISTORY|LICEN[SC]E|NOTICE|AUTHORS|CODEOWNERS)([.-][\w-]+)?$|\.(md|mdx|rst|adoc|txt|pdf)$/;
/** Settings, data, styles, pictures and types. None of it runs. */
const PASSIVE =
  /(^|\/)(\.[^/]*|Dockerfile[^/]*|[Jj]ustfile)$|\.(json[c5l]?|ya?ml|toml|ini|cfg|conf|properties|env|example|xml|csv|tsv|lock|sum|po|pot|css|scss|sass|less|svg|png|jpe?g|gif|webp|ico|woff2?|ttf|map|pyi|d\.[cm]?ts|gradle|kts|in|log|dat)$/i;

export const isTest = (path: string) =>
  TEST_FOLDER.test(path) || GOLDEN.test(path) || MODULES.some(({ tests }) => tests?.test(path));

export const isSetting = (path: string) => MODULES.some(({ settings }) => settings?.test(path));

export const isManifest = (path: string) => MODULES.some(({ manifests }) => manifests?.test(path));

export const isDocument = (path: string) => DOCUMENT.test(path);

/** Whatever is not known to be something else is taken for code. A file with no ending has to say what runs it. */
export const isCode = (path: string, text: string) =>
  !(
    isTest(path) ||
    isSetting(path) ||
    isManifest(path) ||
    isDocument(path) ||
    PASSIVE.test(path) ||
    text.includes('\0')
  ) &&
  (extname(path) !== '' || text.startsWith('#!'));

/** Code that is there to set values, such as Django's `settings.py`. */
export const holdsSettings = (path: string) => /\.(config|conf)\.[cm]?[jt]s$|(^|\/)settings(\/\w+)?\.py$/.test(path);

/** A line of a diff that is empty or a comment, in most languages. */
export const SAYS_NOTHING = /^[-+]\s*($|\/\/|#(\s|$)|\/?\*|--\s|<!--.*-->\s*$)/;

/** What a tool writes, and nobody reads line by line. */
export const isGenerated = (path: string) =>
  /(^|\/)([^/]*[.-]lock(\.(json|ya?ml))?|bun\.lockb|npm-shrinkwrap\.json|go\.sum|gradle\.lockfile)$|\.(min\.(js|css)|map)$/.test(
    path,
  );
