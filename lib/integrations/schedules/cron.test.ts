import { expect, test } from 'vitest';
import { nextAfter } from './cron.ts';

const next = (cron, timeZone, now) => nextAfter({ cron, timeZone }, Date.parse(now)).toISOString();

test('a time is that of its zone, and comes once on the days when the clocks change', () => {
  expect(next('0 9 * * MON', 'Asia/Seoul', '2026-03-01T23:59:59Z')).toBe('2026-03-02T00:00:00.000Z');
  expect(next('@weekly', 'UTC', '2026-03-01T00:00:00Z')).toBe('2026-03-08T00:00:00.000Z');
  // 2:30 does not exist on the first day, and 1:30 comes twice on the second.
  expect(next('30 2 * * *', 'America/New_York', '2026-03-08T00:00:00Z')).toMatch(/^2026-03-08T07/);
  const first = next('30 1 * * *', 'America/New_York', '2026-11-01T00:00:00Z');
  for (const now of [first, '2026-11-01T06:10:00Z'])
    expect(next('30 1 * * *', 'America/New_York', now)).toMatch(/^2026-11-02T/);
});

test.each(['* * * * * *', '61 * * * *', 'monday', '2030-01-01T00:00:00', '0 0 31 2 *'])('"%s" is refused', (cron) => {
  expect(() => next(cron, 'UTC', '2026-01-01T00:00:00Z')).toThrow(/no cron pattern|never comes/);
});
