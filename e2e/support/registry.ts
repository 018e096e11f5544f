import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BIN, tempDir, writeFiles } from './sandbox.ts';

/** An npm registry on loopback. Each of its packages is at 1.0.0, and exports its own name. */
export async function registry(names) {
  const tarballs = new Map(
    names.map((name) => {
      const files = {
        'package/package.json': { name, version: '1.0.0' },
        'package/index.js': `module.exports = '${name}';`,
      };
      return [name, execFileSync('tar', ['-cz', '-C', writeFiles(tempDir(), files), 'package'])];
    }),
  );
  const server = createServer((request, response) => {
    const [, name, file] = request.url.split('/');
    const tarball = tarballs.get(name);
    if (!tarball) return response.writeHead(404).end('{}');
    if (file) return response.end(tarball);
    const dist = {
      tarball: `${url}/${name}/-/${name}-1.0.0.tgz`,
      shasum: createHash('sha1').update(tarball).digest('hex'),
      integrity: `sha512-${createHash('sha512').update(tarball).digest('base64')}`,
    };
    const versions = { '1.0.0': { name, version: '1.0.0', dist } };
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions, time: { '1.0.0': '2020-01-01T00:00:00Z' } }),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => void server.close());
  return url;
}

/** What points every package manager at that registry, and at nothing else. */
export const registryFiles = (url) => ({
  '.npmrc': `registry=${url}/\naudit=false\nfund=false\nupdate-notifier=false\n`,
  '.yarnrc': `registry "${url}"\ndisable-self-update-check true\n`,
  '.yarnrc.yml': `npmRegistryServer: "${url}"\nunsafeHttpWhitelist: [127.0.0.1]\nenableTelemetry: false\n`,
});

/** The environment in which a package manager is on PATH under this name. */
export function withProgram(name, path) {
  const folder = tempDir();
  symlinkSync(path, join(folder, name));
  return { PATH: [folder, BIN].join(delimiter), npm_config_offline: 'false', DO_NOT_TRACK: '1' };
}
