import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFailureReason } from './index.ts';

/** A Tuesday. */
const NOW = Date.parse('2026-03-10T12:00:00Z');

test.for([
  ['Credit balance is too low', 'billing'],
  ['Quota exceeded. Check your plan and billing details.', 'billing'],
  ['Internal error: Your credit balance is too low to access the Anthropic API.', 'billing'],
  ['429 {"error": {"code": "insufficient_quota"}}', 'billing'],
  ['HTTP 402', 'billing'],
  ['Prompt is too long · the request is ~250000 tokens (limit 200000)', 'context_overflow'],
  [
    "Codex ran out of room in the model's context window. Start a new thread or clear earlier history before retrying.",
    'context_overflow',
  ],
  ['The input token count (2000000) exceeds the maximum number of tokens allowed', 'context_overflow'],
  ['Invalid API key · Fix external API key', 'auth'],
  ['unexpected status 401 Unauthorized: Incorrect API key provided', 'auth'],
  ['API key not valid. Please pass a valid API key.', 'auth'],
  ['Not logged in · Please run /login', 'auth'],
  ['OAuth token has expired', 'auth'],
  ['Your access token could not be refreshed because your refresh token was already used.', 'auth'],
  ['Failed to authenticate: OAuth session expired and could not be refreshed', 'auth'],
  ["There's an issue with the selected model (opus). It may not exist or you may not have access to it.", 'auth'],
  ["The 'gpt-x' model is not supported when using Codex with a ChatGPT account.", 'auth'],
  ['The model `gpt-x` does not exist or you do not have access to it.', 'auth'],
  ['models/gemini-x is not found for API version v1beta', 'auth'],
  ['Failed to refresh OAuth token: another Claude Code process is refreshing it', 'unknown'],
  ["Error: the import './models/user.js' does not exist", 'unknown'],
  [
    'API Error: Request rejected (429) · Number of request tokens has exceeded your per-minute rate limit',
    'rate_limit',
  ],
  ['exceeded retry limit, last status: 429 Too Many Requests', 'rate_limit'],
  ['Check your plan and billing details. Quota exceeded for metric: requests per minute', 'rate_limit'],
  ['RESOURCE_EXHAUSTED', 'rate_limit'],
  ['API Error: 529 Overloaded', 'rate_limit'],
  ['Request timed out', 'timeout'],
  ['connect ETIMEDOUT', 'timeout'],
  ['Gateway\r\nTimeout', 'timeout'],
  ['TypeError: x is undefined at src/cart.ts:429:7', 'unknown'],
  ['Error: boom\n    at Timeout._onTimeout (src/rate-limit.ts:401:9)', 'unknown'],
  ["Cannot find module './billing.ts'; setTimeout is not defined; 429 files", 'unknown'],
  ['', 'unknown'],
])('%j is %s, and names no wait', ([text, reason]) => {
  expect(parseFailureReason(text, NOW)).toEqual({ reason });
});

test.for([
  ["You've hit your session limit · resets 11pm (Asia/Seoul)", '2026-03-10T14:00:00Z'],
  ["You've hit your limit · resets Mar 12, 7pm (Europe/Paris)", '2026-03-12T18:00:00Z'],
  ['Usage limit reached. Your limit will reset at 9am (Asia/Seoul).', '2026-03-11T00:00:00Z'],
  ['5-hour limit reached ∙ resets 12am (America/Argentina/Buenos_Aires)', '2026-03-11T03:00:00Z'],
  ['usage limit, resets 12:30 PM (UTC)', '2026-03-10T12:30:00Z'],
  ['usage limit, resets at 18:15 (Asia/Kathmandu)', '2026-03-10T12:30:00Z'],
  ['usage limit, resets 10pm KST', '2026-03-10T13:00:00Z'],
  ['usage limit, resets 6pm GMT+5:30', '2026-03-10T12:30:00Z'],
  ['weekly limit, resets Mon 9am (America/New_York)', '2026-03-16T13:00:00Z'],
  ['weekly limit, resets Mar 29 at 7pm (Europe/Paris)', '2026-03-29T17:00:00Z'],
  ['weekly limit, resets Jan 2, 1am (UTC)', '2027-01-02T01:00:00Z'],
  ['usage limit, resets tomorrow at 1pm (UTC)', '2026-03-11T13:00:00Z'],
  ["You've hit your usage limit. Try again at Mar 12th, 2026 7:05 PM UTC.", '2026-03-12T19:05:00Z'],
  ['usage limit, resets 11:59am (UTC)', '2026-03-10T12:00:00Z'],
  ['Rate limited until 2026-03-10T22:00:00+09:00', '2026-03-10T13:00:00Z'],
  ['Claude AI usage limit reached|1773147600', '2026-03-10T13:00:00Z'],
  ['Too many requests, retry after 45 seconds', '2026-03-10T12:00:45Z'],
  ["You've hit your usage limit. Try again in 2 days 3 hours 4 minutes.", '2026-03-12T15:04:00Z'],
  ['You have exhausted your capacity. Your quota will reset after 1h2m3s.', '2026-03-10T13:02:03Z'],
  ['Rate limit reached. Please try again in 1.5s', '2026-03-10T12:00:01.500Z'],
  ['HTTP 429\r\nRetry-After: 120', '2026-03-10T12:02:00Z'],
  ['{"status": "RESOURCE_EXHAUSTED", "retryDelay": "30s"}', '2026-03-10T12:00:30Z'],
  ['사용 한도에 도달했습니다. 1시간 30분 후에 다시 시도하세요.', '2026-03-10T13:30:00Z'],
])('%j waits until %s', ([text, until]) => {
  expect(parseFailureReason(text, NOW)).toEqual({ reason: 'rate_limit', suggestedBackoffMs: Date.parse(until) - NOW });
});

test.for(['resets 11pm (Mars/Olympus)', 'resets Feb 31, 1pm (UTC)', 'resets 99:99 (UTC)'])(
  '%j names no wait',
  (text) => {
    expect(parseFailureReason(`usage limit, ${text}`, NOW)).toEqual({ reason: 'rate_limit' });
  },
);

test('a reset time in any zone is the next time that its clock shows it', () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf('timeZone'));
  fc.assert(
    fc.property(
      zones,
      fc.integer({ min: 0, max: 365 * 24 }),
      fc.integer({ min: 1, max: 22 * 60 }),
      (timeZone, hours, minutes) => {
        const now = NOW + hours * 3_600_000;
        const shown = (ms) => new Date(ms).toLocaleTimeString('en-US', { timeZone, timeStyle: 'short' });
        const { suggestedBackoffMs } = parseFailureReason(
          `usage limit · resets ${shown(now + minutes * 60_000)} (${timeZone})`,
          now,
        );
        expect(shown(now + suggestedBackoffMs)).toBe(shown(now + minutes * 60_000));
        expect(suggestedBackoffMs).toBeLessThanOrEqual((minutes + 60) * 60_000);
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});

test('any text gets a reason, and never a wait below zero', () => {
  const word = fc.oneof(
    fc.string(),
    fc.nat(99).map(String),
    fc.constantFrom('resets', 'retry after', 'pm', ':', 's', 'Mar', '(UTC)'),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(parseFailureReason(words.join(' '), NOW).suggestedBackoffMs ?? 0).toBeGreaterThanOrEqual(0);
    }),
    { seed: 3, numRuns: 500 },
  );
});
