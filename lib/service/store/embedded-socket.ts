// Passes Postgres's protocol between a Unix socket and PGlite. All that a query's messages bring is sent in one write,
// since each write wakes Zeus and costs more than most queries.

import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { PGlite } from '@electric-sql/pglite';

/** A message is a letter, then its length with those four bytes, then the rest. A connection's first has no letter. */
async function* wholeMessages(socket: Socket): AsyncGenerator<Buffer[]> {
  let [pieces, size, needed, letter] = [[] as Buffer[], 0, 0, 0];
  for await (const piece of socket) {
    pieces.push(piece);
    size += piece.length;
    if (size < needed) continue;
    let rest = Buffer.concat(pieces);
    const messages: Buffer[] = [];
    for (; ; letter = 1) {
      needed = letter + (rest.length < letter + 4 ? 4 : rest.readUInt32BE(letter));
      if (rest.length < needed) break;
      messages.push(rest.subarray(0, needed));
      rest = rest.subarray(needed);
    }
    [pieces, size] = [[rest], rest.length];
    yield messages;
  }
}

async function converse(db: PGlite, socket: Socket): Promise<void> {
  for await (const messages of wholeMessages(socket)) {
    const answer: Buffer[] = [];
    const onRawData = (data: Uint8Array) => void answer.push(Buffer.from(data));
    for (const message of messages) await db.execProtocolRawStream(message, { onRawData, syncToFs: false });
    socket.write(Buffer.concat(answer));
  }
}

/**
 * PGlite has one session, so a connection waits until the one before it has ended, and finds nothing of that one's.
 * Returns what stops the serving.
 */
export async function serveOnSocket(db: PGlite, path: string): Promise<() => Promise<void>> {
  const sockets = new Set<Socket>();
  let last = Promise.resolve();
  const server = createServer((socket) => {
    sockets.add(socket.on('error', () => {}));
    last = last.then(async () => {
      // Zeus learns of a failure by the end of its connection.
      await converse(db, socket).catch(() => socket.destroy());
      sockets.delete(socket);
      await db.exec('ROLLBACK; DEALLOCATE ALL');
    });
  });
  await once(server.listen(path), 'listening');
  return async () => {
    server.close();
    for (const socket of sockets) socket.destroy();
    await last;
  };
}
