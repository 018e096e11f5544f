import { once } from 'node:events';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { ownSandbox } from '../../../../e2e/support/confining.ts';
import { tempDir } from '../../../../e2e/support/sandbox.ts';
import { runConfined, startConfined } from '../confined.ts';
import { Namespace } from './namespace.ts';
import { reachOf } from './outside.ts';

afterEach(() => void vi.unstubAllEnvs());

async function usersServer(text = 'mine') {
  const server = createServer((request, response) => response.end(`${text} ${request.headers.host}`)).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server;
}

/** The user's own proxy stands in for the internet: it answers for every host itself. */
async function internet() {
  const [server, asked] = [await usersServer('public'), []];
  server.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    server.emit('connection', socket);
  });
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv('no_proxy', '');
  return asked;
}

/** Node's `fetch` knows nothing of proxies. */
const FETCH = 'fetch(process.argv[1]).then((answer) => answer.text(), ({ cause }) => cause.code).then(console.log)';
const run = async (argv, options = {}) =>
  (await runConfined(argv, { cwd: tempDir(), timeoutMs: 60_000, ...options })).output;
const fetched = (url, options) => run([process.execPath, '-e', FETCH, url], options);

test("a server on the user's loopback is out of reach, until its port is allowed", async () => {
  const { port } = (await usersServer()).address();
  const url = `http://localhost:${port}/`;
  expect(await fetched(url, {})).toBe('ECONNREFUSED');
  expect(await fetched(url, { sandbox: await ownSandbox({ grants: [{ kind: 'port', name: String(port) }] }) })).toBe(
    `mine localhost:${port}`,
  );
  expect(await fetched(url, { servers: [url] })).toBe(`mine localhost:${port}`);
});

test("two jobs and the user listen on one port side by side, and Zeus reaches each job's server", async () => {
  const { port } = (await usersServer()).address();
  const answers = ['first', 'second'].map(async (name) => {
    const sandbox = await ownSandbox();
    const serve = `http.createServer((_, response) => response.end('${name}')).listen(${port}, () => console.log('up'))`;
    const server = await startConfined([process.execPath, '-e', serve], { cwd: tempDir(), sandbox, timeoutMs: 60_000 });
    await expect.poll(server.output).toBe('up');
    const published = await sandbox.network.publish({ host: '127.0.0.1', port });
    const both = [
      await fetched(`http://127.0.0.1:${port}`, { sandbox }),
      await (await fetch(`http://127.0.0.1:${published.port}`)).text(),
    ];
    await server.stop();
    return both;
  });
  expect(await Promise.all(answers)).toEqual([
    ['first', 'first'],
    ['second', 'second'],
  ]);
});

test('any program reaches a public host, by way of the proxy that the user has, and the host is recorded', async () => {
  const [asked, hosts] = [await internet(), []];
  const sandbox = await ownSandbox({ onHost: (host) => hosts.push(host) });
  expect(await fetched('http://packages.example/a', { sandbox })).toBe('public packages.example');
  expect([asked, hosts]).toEqual([['packages.example:80'], ['packages.example']]);
  expect(await run(['env'], { sandbox })).not.toMatch(/proxy/i);
});

test("work that outsiders' text has started reaches only the hosts on record, its model, and what is allowed", async () => {
  const [asked, refused] = [await internet(), []];
  const grants = [{ kind: 'host', name: '*.allowed.example' }];
  const sandbox = await ownSandbox({
    grants,
    onlyHosts: ['packages.example'],
    onRefused: (grant) => refused.push(grant),
  });
  const answers = [];
  for (const host of ['packages.example', 'model.example', 'a.allowed.example', 'thief.example'])
    answers.push(await fetched(`http://${host}/`, { sandbox, servers: ['http://model.example'] }));
  expect(answers).toEqual(['public packages.example', 'public model.example', 'public a.allowed.example', 'ENOTFOUND']);
  expect(asked).not.toContain('thief.example:80');
  expect(refused).toEqual([{ kind: 'host', name: 'thief.example' }]);
});

test('a server that the settings name by its address is reached through a proxy, and no other address is', async () => {
  const [asked, refused] = [await internet(), []];
  const options = {
    sandbox: await ownSandbox({ onRefused: ({ name }) => refused.push(name) }),
    servers: ['http://192.0.2.1:8081'],
  };
  const get = (url) =>
    run(
      ['python3', '-c', 'import sys, urllib.request as u; print(u.urlopen(sys.argv[1]).read().decode())', url],
      options,
    );
  expect(await get('http://192.0.2.1:8081/')).toBe('public 192.0.2.1:8081');
  expect(await get('http://192.0.2.2:8081/')).toContain('502');
  expect([asked, refused]).toEqual([['192.0.2.1:8081'], ['192.0.2.2:8081']]);
});

test("a host is the user's if any of its addresses is private, or one of this machine's", () => {
  const own = Object.values(networkInterfaces())
    .flat()
    .filter(({ internal }) => !internal)
    .map(({ address }) => address);
  for (const address of [
    '10.1.2.3',
    '172.20.0.1',
    '192.168.0.9',
    '169.254.1.1',
    '100.64.0.1',
    'fd00::1',
    '::ffff:10.0.0.1',
    ...own,
  ])
    expect([address, reachOf(['198.51.100.1', address])]).toEqual([address, 'private']);
  expect([reachOf(['127.0.1.1']), reachOf(['0.0.0.0']), reachOf(['198.51.100.1', '2001:db8::1'])]).toEqual([
    'loopback',
    'loopback',
    'public',
  ]);
});

test('a network is used again, but not while a connection that was closed in it still holds its port', async () => {
  const first = await Namespace.take();
  const server = await first.listen('127.0.0.1', 4000);
  server.on('connection', (socket) => socket.end());
  await once((await first.connect('127.0.0.1', 4000)).resume(), 'close');
  await once(server.close(), 'close');
  first.release();
  const taken = async () => Promise.all(Array.from({ length: 6 }, () => Namespace.take()));
  const others = await taken();
  for (const one of others) one.release();
  const again = await taken();
  for (const one of again) one.release();
  expect([others.includes(first), again.some((one) => others.includes(one))]).toEqual([false, true]);
});
