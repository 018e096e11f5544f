import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, delimiter, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { BIN, read, tempDir, writeFiles } from './sandbox.ts';

/** The folder of a package at 1.0.0 that exports its own name. */
export const tinyPackage = (name) =>
  writeFiles(tempDir(), { 'package.json': { name, version: '1.0.0' }, 'index.js': `module.exports = '${name}';` });

/** An npm registry on loopback, with the packages in these folders, the latest version last. It may ask for a token. */
export async function registry(folders, token?) {
  const packages = folders.map((folder) => ({
    manifest: JSON.parse(read(folder, 'package.json')),
    tarball: gzipSync(execFileSync('tar', ['-c', '-C', dirname(folder), basename(folder)], { maxBuffer: 2 ** 28 }), {
      level: 1,
    }),
  }));
  const server = createServer((request, response) => {
    if (token && request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end('{}');
    const [name, file] = decodeURIComponent(request.url).slice(1).split('/-/');
    const releases = packages.filter((one) => one.manifest.name === name);
    if (releases.length === 0) return response.writeHead(404).end('{}');
    const fileOf = ({ manifest }) => `${basename(name)}-${manifest.version}.tgz`;
    if (file) return response.end(releases.find((one) => fileOf(one) === file).tarball);
    const distOf = (one) => ({
      tarball: `http://${request.headers.host}/${name}/-/${fileOf(one)}`,
      shasum: createHash('sha1').update(one.tarball).digest('hex'),
      integrity: `sha512-${createHash('sha512').update(one.tarball).digest('base64')}`,
    });
    const byVersion = (read) => Object.fromEntries(releases.map((one) => [one.manifest.version, read(one)]));
    const [versions, time] = [
      byVersion((one) => ({ ...one.manifest, dist: distOf(one) })),
      byVersion(() => '2020-01-01T00:00:00Z'),
    ];
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ name, 'dist-tags': { latest: releases.at(-1).manifest.version }, versions, time }));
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
