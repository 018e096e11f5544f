import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';

/** What a program prints when it can't listen on its port. */
export const PORT_TAKEN = /EADDRINUSE|address already in use|port \d+ (is|was) already in use/i;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function isTaken(port: number): Promise<boolean> {
  const accepts = (host: string) => {
    const socket = connect(port, host);
    return once(socket, 'connect')
      .then(Boolean, () => false)
      .finally(() => socket.destroy());
  };
  return (await accepts('127.0.0.1')) || accepts('::1');
}
