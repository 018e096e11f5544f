import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import which from 'which';
import { machineEnv } from './clean-process.ts';
import { withProgram } from './registry.ts';

const GO_SETTINGS = ['GOPROXY', 'GOSUMDB', 'GOFLAGS', 'GOCACHE', 'GOMODCACHE'];

/** What installing needs of this machine: its registries, certificates and caches. */
export function toolchainEnv() {
  const kept = Object.entries(machineEnv).filter(([name]) =>
    /^(NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|REQUESTS_CA_BUNDLE|JAVA_HOME|\w+_proxy|PIP_(CERT|INDEX_URL)|npm_config_(registry|cache))$/i.test(
      name,
    ),
  );
  return {
    ...Object.fromEntries(kept),
    ...JSON.parse(execFileSync('go', ['env', '-json', ...GO_SETTINGS], { encoding: 'utf8', env: machineEnv })),
    PATH: withProgram('javac', which.sync('javac', { path: machineEnv.PATH })).PATH,
    PIP_CACHE_DIR: join(machineEnv.HOME, '.cache/pip'),
    PIP_COMPILE: 'false',
    npm_config_offline: 'false',
    npm_config_audit: 'false',
    // These programs end before optimising them would pay.
    JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
  };
}
