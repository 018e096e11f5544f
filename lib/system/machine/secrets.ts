// The secret values that this process knows of, and how they are kept out of what it stores.

import { isCoded } from '../../core/messages/message.ts';
import { startingEnv } from './installation.ts';

const MASK = '[masked]';
/** A shorter value would be found in ordinary words and numbers. */
const LEAST_LENGTH = 8;
const SECRET_NAME =
  /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(_\d+)?$|SECRET_|PGPASSWORD|_authToken$/i;
/** Zeus keeps only a digest of a named token, so those are known by their form. */
const NAMED_TOKEN = /zeus_[\w-]{32}/g;

let known: string[] = [];

export function addSecret(value: string): void {
  // Output is passed on line by line.
  const lines = value.split(/\r?\n/).filter((line) => line.length >= LEAST_LENGTH);
  known = [...new Set([...known, ...lines])].sort((a, b) => b.length - a.length);
}

/** The values with a secret's name, unless they are paths, and the passwords in URLs. */
export function addSecretsIn(variables: NodeJS.Dict<string>): void {
  for (const [name, value = ''] of Object.entries(variables)) {
    if (SECRET_NAME.test(name) && !value.startsWith('/')) addSecret(value);
    addSecret(URL.parse(value)?.password ?? '');
  }
}
addSecretsIn(startingEnv);

export const knownSecretsIn = (text: string) => known.filter((secret) => text.includes(secret));

export const masked = (text: string) =>
  known.reduce((rest, secret) => rest.replaceAll(secret, MASK), text).replace(NAMED_TOKEN, MASK);

/** How many characters at the end of a text could be the beginning of a secret. */
export function openEnd(text: string): number {
  let longest = /zeus_[\w-]{0,31}$/.exec(text.slice(-40))?.[0].length ?? 0;
  for (const secret of known) {
    for (let length = Math.min(secret.length - 1, text.length); length > longest; length -= 1)
      if (text.at(-length) === secret[0] && text.endsWith(secret.slice(0, length))) longest = length;
  }
  return longest;
}

/** The fields of events and results that hold what a program or an agent has written. */
const WRITTEN = new Set(
  'text input output gist summary detail message said blocker notes diff testDiff error serverLog problem cause faults requests issue fix answer'.split(
    ' ',
  ),
);

/** A copy without secrets in those fields. Keys, paths and commands stay, since Zeus acts on them. */
export function maskedTexts<T>(value: T, isWritten = false): T {
  if (typeof value === 'string') return (isWritten ? masked(value) : value) as T;
  if (Array.isArray(value)) return value.map((item) => maskedTexts(item, isWritten)) as T;
  if (value === null || typeof value !== 'object') return value;
  if (isWritten && isCoded(value)) {
    const params = Object.entries(value.params).map(([name, param]) => [name, maskedTexts(param, true)]);
    return { ...value, params: Object.fromEntries(params) };
  }
  const entries = Object.entries(value).map(([key, item]) => [key, maskedTexts(item, WRITTEN.has(key))]);
  return Object.fromEntries(entries);
}

/** Takes the login out of every address in a text. A password may hold an `@` of its own. */
export const withoutPasswords = (text: string) => text.replace(/(?<=:\/\/)[^/\s]*@/g, '');
