import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { io, type Socket } from 'socket.io-client';
import { useLocale } from 'use-intl';
import type { EventJson, RunJson } from '../../lib/kinds/types.ts';
import type { ClientMessages, ServerMessages } from '../../lib/service/server/sockets.ts';
import { api, useRoute } from './api.ts';

/** Every connection asks for what follows the last event that this page has, so none is missed or repeated. */
function useEvents(run: string) {
  const [events, setEvents] = useState<EventJson[]>([]);
  const [offline, setOffline] = useState(false);
  const language = useLocale();
  useEffect(() => {
    const socket: Socket<ServerMessages, ClientMessages> = io({
      transports: ['websocket', 'polling'],
      tryAllTransports: true,
      reconnectionDelayMax: 2000,
    });
    let after = 0;
    socket.on('connect', () => {
      setOffline(false);
      socket.emit('subscribe', { run, after, language });
    });
    socket.on('disconnect', () => setOffline(true));
    socket.on('connect_error', () => setOffline(true));
    socket.on('events', (page) => {
      const first = after === 0;
      after = page.events.at(-1)?.seq ?? after;
      setEvents((earlier) => (first ? page.events : [...earlier, ...page.events]));
    });
    return () => void socket.off().close();
  }, [run, language]);
  return { events, offline };
}

/** A run and its events, live. The run is read again whenever an event shows that it has changed. */
export function useRun(id: string) {
  const { events, offline } = useEvents(id);
  const {
    data: run,
    error,
    isFetching,
    refetch,
  } = useRoute<RunJson>(['run', id], `/runs/${id}`, { refetchInterval: (query) => (query.state.error ? 2000 : false) });
  const changedAt = events.findLast(({ type }) => type !== 'agent' && type !== 'check')?.seq ?? 0;
  useEffect(() => {
    if (run && run.seq < changedAt && !isFetching && !error) refetch();
  }, [run, changedAt, isFetching, error, refetch]);
  return { run, error, events, offline };
}

/** Posts to a route that answers with the run. */
export function useRunAction() {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: ({ path, body }: { path: string; body?: unknown }) => api<RunJson>(path, { body }),
    onSuccess: (run) => queries.setQueryData(['run', run.id], run),
    onSettled: () => queries.invalidateQueries({ queryKey: ['inbox'] }),
  });
}

export const runIdOf = (decision: string) => decision.replace(/-d\d+$/, '');

/** The run that a decision belongs to. The inbox has only the decision. */
export function useRunOf(decision: string): RunJson | undefined {
  const id = runIdOf(decision);
  const live = useQueryClient().getQueryData<RunJson>(['run', id]);
  const initialData = live?.decisions.some((one) => one.id === decision) ? live : undefined;
  return useRoute<RunJson>(['asked', decision], `/runs/${id}`, { initialData }).data;
}
