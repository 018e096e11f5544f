import { Session } from 'node:inspector/promises';
import { getHeapStatistics } from 'node:v8';

const RESTING_HEAP_BYTES = 100_000_000;

/** V8 collects garbage as a program allocates, so a process that falls idle keeps what its last flood of work took. */
export async function releaseMemory(): Promise<void> {
  if (getHeapStatistics().total_heap_size < RESTING_HEAP_BYTES) return;
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  session.disconnect();
}
