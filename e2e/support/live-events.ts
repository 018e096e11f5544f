import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';

/** The events of a run that a server's socket has sent so far. */
export function liveEvents({ url, token }, run, language?) {
  const received = [];
  const socket = io(url, { auth: { token } });
  onTestFinished(() => socket.close());
  socket.emit('subscribe', { run, language }).on('events', ({ events }) => received.push(...events));
  return received;
}
