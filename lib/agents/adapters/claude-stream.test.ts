import { expect, test } from 'vitest';
import { ClaudeStream } from './claude-stream.ts';

function translate(...lines) {
  const events = [];
  const stream = new ClaudeStream((event) => events.push(event));
  for (const line of lines) stream.read(typeof line === 'string' ? line : JSON.stringify(line));
  return { events, end: stream.end };
}

test('unknown and broken lines are logged, and do not fail the turn', () => {
  const { events, end } = translate({ type: 'telepathy' }, 'not json', {
    type: 'result',
    subtype: 'success',
    is_error: false,
  });
  expect(events.slice(0, 2)).toEqual([
    { type: 'log', text: '{"type":"telepathy"}' },
    { type: 'log', text: 'not json' },
  ]);
  expect(end).toEqual({ ok: true });
});

test('an API failure is a failure although its subtype is "success"', () => {
  const { end } = translate({
    type: 'result',
    subtype: 'success',
    is_error: true,
    result: 'Credit balance is too low',
    api_error_status: 400,
  });
  expect(end).toMatchObject({ ok: false, error: 'Credit balance is too low (HTTP 400)' });
});

test('only a rejected rate limit is a failure, and it brings its reset time', () => {
  const limit = (status) => ({ type: 'rate_limit_event', rate_limit_info: { status, resetsAt: 1_800_000_000 } });
  const result = (is_error) => ({ type: 'result', subtype: 'success', is_error, result: 'Stopped' });
  expect(translate(limit('allowed_warning'), result(false)).end).toEqual({ ok: true });
  expect(translate(limit('allowed_warning'), result(true)).end).toEqual({
    ok: false,
    cause: 'process',
    error: 'Stopped',
  });
  expect(translate(limit('rejected'), result(true)).end).toEqual({
    ok: false,
    cause: 'provider',
    error: 'Stopped (HTTP 429)',
    resetsAt: 1_800_000_000_000,
  });
});
