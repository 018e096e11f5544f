// A fleet's figures in docs/measurements.md.
import { withDatabaseServer } from '../support/zeus.ts';
import { measureProcesses } from './processes.ts';
import { measureRates } from './rates.ts';

await withDatabaseServer(measureRates);
await withDatabaseServer(measureProcesses);
