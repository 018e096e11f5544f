// For a test file that runs Zeus's jobs in its own process: that gets the environment of any Zeus under test.
import { cleanEnv } from './sandbox.ts';

for (const name of Object.keys(process.env)) if (!/^(VITEST|ZEUS_TEST_)/.test(name)) delete process.env[name];
Object.assign(process.env, cleanEnv());
