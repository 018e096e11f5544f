import type { FailureReason } from './constants.ts';
import { namedWait } from './named-wait.ts';

/** A number counts only where it is called a status, or stands in brackets: `cart.ts:429:7` is a place in a file. */
const status = (codes: string) =>
  String.raw`(?:status|code|http|error)(?: code)?"?:? ?"?(?:${codes})\b(?![:.]\d)|[([](?:${codes})[)\]]`;
const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

const NO_SUCH_MODEL = [
  'issue with the selected model',
  'model_?not_?found|not_found_error.{0,30}model|(?:unknown|invalid|unsupported) model\\b',
  String.raw`(?<![\w./])models?[ /:]+(?:\S+ )?(?:does not exist|(?:is |was )?not (?:found|supported))`,
  'Requested entity was not found',
  // All that Anthropic's API says of it, as OpenCode passes it on.
  'Internal error: model: ',
];

/** Of the errors that only a person can mend: whether it is the model, and not the login, that was refused. */
export const isAboutModel = (message: string) => anyOf(...NO_SUCH_MODEL).test(message);

/** Of the unknown errors: whether it is the provider's server or the network that failed. */
export const isPassing = (message: string) =>
  anyOf(status('5\\d\\d'), 'server[ _]error|unavailable|connect|ENOTFOUND|EAI_AGAIN|network|fetch failed').test(
    message,
  );

/** In order, because a message can fit several: providers send an empty account, too, as status 429. */
const REASONS: [FailureReason, RegExp][] = [
  [
    'context_overflow',
    anyOf(
      '(?:prompt|input) is too long',
      'context[ _]?(?:window|length|limit|overflow|exceeds)',
      'maximum context',
      'input token count.{0,40}exceeds',
      'conversation (?:is )?too long',
    ),
  ],
  [
    'rate_limit',
    anyOf(
      String.raw`per[- ]?(?:minute|second|day)\b`,
      '(?:hit|reached) your.{0,30} limit',
      '(?:usage|session|weekly|daily|hour) (?:limit|quota)',
      'quota.{0,400}(?:retry in|will reset)',
    ),
  ],
  [
    'billing',
    anyOf(
      'credit balance',
      'insufficient[ _](?:quota|credits?|funds|balance)',
      '(?:out of|no) credits',
      'credits are depleted',
      'payment required',
      'billing[ _](?:details|account|error|hard|issue|is )',
      'enable billing',
      '잔액',
      status('402'),
    ),
  ],
  [
    'auth',
    anyOf(
      '(?:invalid|incorrect|missing|expired|revoked)[ _](?:x-)?(?:api[ _-]?key|credentials|(?:oauth|access|bearer) token)',
      '(?:api[ _-]?key|(?:oauth|access|refresh) token) (?:is |has |was )?(?:not valid|invalid|missing|expired|(?:been )?revoked)',
      String.raw`\bunauthori[sz]ed\b(?![.\w]*\()|\bunauthenticated\b`,
      'authentication[ _](?:error|failed|required)',
      'not (?:logged|signed) in',
      'refresh[ _]token.{0,30}(?:already (?:been )?used|reused)|token could not be refreshed|invalid_grant',
      '(?:oauth|login|sign-in) (?:session )?(?:has )?expired|(?:log|sign) in again|failed to authenticate',
      'run /login',
      '로그인이 필요',
      status('401|403'),
      ...NO_SUCH_MODEL,
    ),
  ],
  [
    'rate_limit',
    anyOf(
      String.raw`\brate[ _-]limit(?:ed|s|_\w+)?\b(?!\.[jt]s)`,
      'too many requests',
      'resource[ _](?:has been )?exhausted',
      'exhausted your',
      'quota exceeded',
      String.raw`\boverloaded`,
      '한도',
      status('429|529'),
    ),
  ],
  [
    'timeout',
    anyOf(
      'timed out',
      String.raw`(?<![\w./])time-?out(?:error)?\b(?![.(]\w)`,
      'ETIMEDOUT|ECONNRESET',
      'deadline[ _]exceeded',
      'socket hang up',
      '시간 초과',
      status('408|504'),
    ),
  ],
];

/** The cause is at the end of what a program prints. */
const READ_LENGTH = 4000;

/** Why a provider failed, and how long to wait if the text names a delay or a reset time. */
export function parseFailureReason(
  text: string,
  nowMs = Date.now(),
): { reason: FailureReason; suggestedBackoffMs?: number } {
  // The frames of a stack trace name files and functions, not causes.
  const message = text
    .slice(-READ_LENGTH)
    .replace(/^[ \t]+at .*$/gm, '')
    .replace(/\s+/g, ' ');
  const reason = REASONS.find(([, pattern]) => pattern.test(message))?.[0] ?? 'unknown';
  const suggestedBackoffMs = namedWait(message, nowMs);
  return suggestedBackoffMs === undefined ? { reason } : { reason, suggestedBackoffMs };
}
