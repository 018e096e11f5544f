// Runs before each test file. Zeus reads its environment as it is imported, so whatever a test runs in its own process
// gets that of any Zeus under test: an empty home, no credentials and no coding agent.
import { cleanEnv } from './sandbox.ts';

/** For installing, which needs this machine's registries, certificates and caches. */
export const machineEnv = { ...process.env };

for (const name of Object.keys(process.env))
  if (!/^(VITEST|NO_COLOR$|ZEUS_(TEST_|CHAOS_|UNTIDY_|RELEASE$))/.test(name)) delete process.env[name];
Object.assign(process.env, cleanEnv());
