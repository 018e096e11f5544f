// The browser's own notifications, from any open page of the dashboard.

import { useEffect, useRef, useSyncExternalStore } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { useRoute } from '../data/api.ts';
import type { RunsJson } from '../runs/run-list.tsx';

const KEY = 'zeus_notifications';

function currentState() {
  if (!('Notification' in window) || !isSecureContext) return 'unsupported';
  if (Notification.permission === 'denied') return 'denied';
  return Notification.permission === 'granted' && localStorage.getItem(KEY) ? 'on' : 'off';
}

function subscribe(onChange: () => void) {
  addEventListener('storage', onChange);
  return () => removeEventListener('storage', onChange);
}

export function useNotificationSetting() {
  async function turn(on: boolean) {
    if (on && (Notification.permission === 'granted' || (await Notification.requestPermission()) === 'granted'))
      localStorage.setItem(KEY, 'on');
    else localStorage.removeItem(KEY);
    // A browser tells only its other tabs.
    dispatchEvent(new Event('storage'));
  }
  return { state: useSyncExternalStore(subscribe, currentState), turn };
}

/** Notifies of each question, fatal error and end that is new since the page was opened. Tabs share a tag for each. */
export function useNotifications(): void {
  const t = useTranslations();
  const [, navigate] = useLocation();
  const { data } = useRoute<RunsJson>(['watched'], '/runs?limit=30', {
    enabled: useNotificationSetting().state === 'on',
    refetchInterval: 3000,
    refetchIntervalInBackground: true,
  });
  const known = useRef<Set<string> | null>(null);
  useEffect(() => {
    if (!data) return;
    const news = data.runs.flatMap((run) => [
      ...run.decisions.flatMap(({ id, status, question }) =>
        status === 'open' ? [{ run, tag: id, title: withoutCodes(question) }] : [],
      ),
      ...(run.halt ? [{ run, tag: `${run.id} ${run.errors.length}`, title: t('run.halted') }] : []),
      ...(run.finishedAt
        ? [{ run, tag: run.id, title: t('shell.ended', { result: t(`status.${run.result ?? 'cancelled'}`) }) }]
        : []),
    ]);
    const isFirst = known.current === null;
    known.current ??= new Set();
    for (const { run, tag, title } of news) {
      const notification =
        !isFirst &&
        !known.current.has(tag) &&
        new Notification(title, { tag, body: withoutCodes(run.description.slice(0, 200)) });
      if (notification) notification.onclick = () => [focus(), navigate(`/runs/${run.id}`)];
      known.current.add(tag);
    }
  });
}
