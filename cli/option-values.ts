// Reads the values of options. Those named `add…` collect an option that may be repeated.

import { type Command, InvalidArgumentError } from 'commander';
import { spoken } from './language.ts';
import { cliSays } from './messages/index.ts';

/** A server that works alone has all the runs to do, and their jobs mostly wait for other programs. */
export const SERVER_SLOTS = 40;

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError(spoken(cliSays.value.wholeNumber));
  return Number(text);
}

export function amount(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError(spoken(cliSays.value.number));
  return Number(text);
}

type Limits = { [name: string]: number | Limits };

/** A name may be a path, as in `backoff.timeout.tries`. */
export function addLimit(text: string, limits: Limits = {}): Limits {
  const [, name = '', rest, value = ''] = /^(\w+)(?:\.([\w.]+))?=(.*)$/.exec(text) ?? [];
  const inner = typeof limits[name] === 'object' ? limits[name] : {};
  return { ...limits, [name]: rest ? addLimit(`${rest}=${value}`, inner) : amount(value) };
}

export function addRole(text: string, roles: object = {}): object {
  const [, role, agent, model] = /^(\w+)=(\w*)(?::(.+))?$/.exec(text) ?? [];
  if (!role) throw new InvalidArgumentError(spoken(cliSays.value.role));
  return { ...roles, [role]: { agent: agent || undefined, model } };
}

export function origin(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text)) throw new InvalidArgumentError(spoken(cliSays.value.origin));
  return new URL(text).origin;
}

export const addOrigin = (text: string, origins: string[] = []) => [...origins, origin(text)];

export const addOne = (text: string, list: string[] = []) => [...list, text];

export const addTo = (text: string, list: string[] = []) => [...list, ...text.split(',')];

export function addInput(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (!name) throw new InvalidArgumentError(spoken(cliSays.value.input));
  return { ...earlier, [name]: value ?? '' };
}

export function addTier(text: string, tiers: object = {}): object {
  const [, key, tier] = /^(.+)=(\w+)$/.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError(spoken(cliSays.value.tier));
  return { ...tiers, [key]: tier };
}

function size(text: string): { width: number; height: number } {
  const [, width, height] = /^(\d+) ?[x×] ?(\d+)$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError(spoken(cliSays.value.size));
  return { width: Number(width), height: Number(height) };
}

export const withView = (viewing: Command) =>
  viewing
    .option('--selector <css>', spoken(cliSays.help.selector))
    .option('--viewport <WxH>', spoken(cliSays.help.viewport), size)
    .option('--scale <number>', spoken(cliSays.help.scale), amount);

export const numberOrNames = (text: string) =>
  /^\s*\d+\s*$/.test(text)
    ? Number(text)
    : text
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean);
