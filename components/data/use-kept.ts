import { useMemo, useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

/** What a person has typed or chosen and not yet sent. It outlasts its form and a reload, and if it is `lasting`, its tab. Null forgets it. */
export function useKept<T>(name: string, how?: 'lasting'): [T | null, (value: T | null) => void] {
  const key = `zeus:kept:${name}`;
  const storage = () => (how ? localStorage : sessionStorage);
  const stored = useSyncExternalStore(subscribe, () => storage().getItem(key));
  function keep(value: T | null): void {
    if (value === null || value === '') storage().removeItem(key);
    else storage().setItem(key, JSON.stringify(value));
    for (const listener of listeners) listener();
  }
  return [useMemo(() => JSON.parse(stored ?? 'null'), [stored]), keep];
}

export function forgetKept(prefix: string): void {
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(`zeus:kept:${prefix}`)) sessionStorage.removeItem(key);
}
