import { DateTime, Info, type Zone } from 'luxon';

const UNITS: [RegExp, number][] = [
  [/^(ms|millisec)/, 1],
  [/^(s|초)/, 1000],
  [/^(m|분)/, 60_000],
  [/^(h|시간)/, 3_600_000],
  [/^(d|일)/, 86_400_000],
];
const AMOUNT = String.raw`(\d{1,9}(?:\.\d+)?) ?(milliseconds?|ms|seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|초|분|시간|일)(?![a-z])`;
const AMOUNTS = `(?:${AMOUNT}(?:,? ?(?:and )?)){1,4}`;
const DELAY = new RegExp(
  `(?:(?:retry|again|resets?|wait|available)(?: (?:in|after|for))?|retry[-_ ]?(?:after|delay)"?:) ?"?(?:about |~)?(?<en>${AMOUNTS})|(?<ko>${AMOUNTS})(?:후|뒤)`,
  'i',
);

function delay(text: string): number | undefined {
  const { en, ko } = DELAY.exec(text)?.groups ?? {};
  const amounts = [...(en ?? ko ?? '').toLowerCase().matchAll(new RegExp(AMOUNT, 'g'))];
  if (amounts.length > 0) {
    return amounts.reduce(
      (sum, [, count, unit = '']) => sum + Number(count) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? 0),
      0,
    );
  }
  const seconds = /retry[-_]after"?: ?"?(\d{1,7})(?![\d-])/i.exec(text)?.[1];
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}

/** Short names that the time zone database does not know, or takes for another place. */
const OFFSETS: Record<string, string> = {
  KST: '+9',
  JST: '+9',
  PST: '-8',
  PDT: '-7',
  MST: '-7',
  MDT: '-6',
  CST: '-6',
  CDT: '-5',
  EST: '-5',
  EDT: '-4',
  CET: '+1',
  CEST: '+2',
  BST: '+1',
  IST: '+5:30',
  AEST: '+10',
};
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const LEAD = '(?:resets?|again|until|after)(?: (?:at|on))? ';
const CLOCK = new RegExp(
  `${LEAD}(?<tomorrow>tomorrow,? )?(?:(?<weekday>${WEEKDAYS.join('|')})[a-z]*,? )?` +
    String.raw`(?:(?<month>${MONTHS.join('|')})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?:(?<year>\d{4}),? )?)?(?:at )?` +
    String.raw`(?<hour>\d\d?)(?=:\d\d| ?[ap]\.?m)(?::(?<minute>\d\d))?(?::\d\d)? ?(?:(?<half>[ap])\.?m\.?)?` +
    String.raw`(?: ?\((?<bracketed>[\w/+:-]+)\)| (?<zone>(?:UTC|GMT)(?:[+-][\d:]+)?|[a-z]+/[\w/-]+|${Object.keys(OFFSETS).join('|')})\b)?`,
  'i',
);
const TIMESTAMP = new RegExp(
  String.raw`${LEAD}(\d{4}-\d\d-\d\d)(?:T| at | )(\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?`,
  'i',
);

function zoneNamed(name: string | undefined): Zone {
  const offset = OFFSETS[name?.toUpperCase() ?? ''];
  return Info.normalizeZone(offset ? `UTC${offset}` : (name?.replace(/^GMT/i, 'UTC') ?? 'system'));
}

/** The next time that a clock in the named zone, or else in this machine's, shows the named time. */
function clockTime(text: string, nowMs: number): number | undefined {
  const found = CLOCK.exec(text)?.groups;
  if (!found) return undefined;
  const now = DateTime.fromMillis(nowMs, { zone: zoneNamed(found.bracketed ?? found.zone) });
  const hour = found.half
    ? (Number(found.hour) % 12) + (found.half.toLowerCase() === 'p' ? 12 : 0)
    : Number(found.hour);
  const at = (day: DateTime, date = {}) =>
    DateTime.fromObject(
      { year: day.year, month: day.month, day: day.day, ...date, hour, minute: Number(found.minute ?? 0) },
      { zone: now.zone },
    );
  if (!now.isValid) return undefined;

  // A time that has only just passed means that the limit is about to lift, not that it lasts another day or year.
  const earliest = now.minus(found.month ? { days: 30 } : { minutes: 5 });
  const date = (year: number) => ({
    year,
    month: MONTHS.indexOf(found.month?.toLowerCase() ?? '') + 1,
    day: Number(found.day),
  });
  const candidates = found.month
    ? (found.year ? [Number(found.year)] : [now.year - 1, now.year, now.year + 1]).map((year) => at(now, date(year)))
    : (found.tomorrow ? [1] : [-1, 0, 1, 2, 3, 4, 5, 6, 7])
        .map((days) => at(now.plus({ days })))
        .filter(({ weekday }) => !found.weekday || WEEKDAYS[weekday - 1] === found.weekday.toLowerCase());
  return candidates.find((time) => time.isValid && time >= earliest)?.toMillis();
}

function resetTime(text: string, nowMs: number): number | undefined {
  const unixSeconds = /(?:limit reached\||resets_?at"?: ?)(\d{10})\b/i.exec(text)?.[1];
  if (unixSeconds) return Number(unixSeconds) * 1000;
  const [, date, time, zone = ''] = TIMESTAMP.exec(text) ?? [];
  return date
    ? DateTime.fromISO(`${date}T${time}${zone.replace(/utc/i, 'Z')}`).toMillis() || undefined
    : clockTime(text, nowMs);
}

/** Milliseconds until the reset time, or the delay, that a provider's message names. */
export function namedWait(message: string, nowMs: number): number | undefined {
  const text = message.replace(/\s+/g, ' ');
  const until = resetTime(text, nowMs);
  const wait = until === undefined ? delay(text) : Math.max(0, until - nowMs);
  return wait === undefined ? undefined : Math.ceil(wait);
}
