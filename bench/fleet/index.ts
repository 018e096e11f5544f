// The figures of docs/sizing.md, on a throwaway Postgres server.
import { POSTGRES_HINT, withPostgres } from '../../lib/workspace/postgres.ts';
import { measureProcesses } from './processes.ts';
import { measureRates } from './rates.ts';

for (const measure of [measureRates, measureProcesses]) {
  await withPostgres({ owner: 'bench', signal: new AbortController().signal }, (env) => {
    if (!env?.DATABASE_URL) throw new Error(POSTGRES_HINT);
    return measure(env.DATABASE_URL);
  });
}
