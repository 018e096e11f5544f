import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A connection between two machines: it passes everything on to a port of loopback, until a test pulls it. */
export async function cableTo(port) {
  const sockets = new Set();
  let isPulled = false;
  const server = createServer({ noDelay: true }, (near) => {
    if (isPulled) return near.resetAndDestroy();
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(one);
      one.on('error', () => other.destroy()).on('close', () => sockets.delete(one));
      one.pipe(other);
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cable = {
    port: server.address().port,
    pull() {
      isPulled = true;
      for (const socket of sockets) socket.destroy(new Error('Pulled'));
    },
    plug() {
      isPulled = false;
    },
    close() {
      cable.pull();
      server.close();
    },
  };
  return cable;
}
