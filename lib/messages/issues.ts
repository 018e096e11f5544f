// What a schema found wrong, in sentences for the user.

import type { z } from 'zod';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};

const UNITS: Record<string, string> = { string: 'characters', array: 'items' };

function bound(field: string, side: 'least' | 'most', limit: number | bigint, origin: string, inclusive?: boolean) {
  if (UNITS[origin])
    return side === 'least' && limit === 1
      ? `${field} must not be empty.`
      : `${field} must have at ${side} ${limit} ${UNITS[origin]}.`;
  if (inclusive) return `${field} must be at ${side} ${limit}.`;
  return `${field} must be ${side === 'least' ? 'more' : 'less'} than ${limit}.`;
}

function sentenceOf(issue: z.core.$ZodIssue): string {
  // The schema has its own words for it.
  if (issue.message.endsWith('.')) return issue.message;
  const field = issue.path.length > 0 ? `"${issue.path.join('.')}"` : 'The top level';
  switch (issue.code) {
    case 'invalid_type':
      return issue.message.endsWith('undefined')
        ? `${field} is missing.`
        : `${field} must be ${TYPES[issue.expected] ?? 'an object'}.`;
    case 'too_small':
      return bound(field, 'least', issue.minimum, issue.origin, issue.inclusive);
    case 'too_big':
      return bound(field, 'most', issue.maximum, issue.origin, issue.inclusive);
    case 'invalid_value':
      return `${field} must be one of ${issue.values.join(', ')}.`;
    case 'unrecognized_keys':
      return issue.keys.map((key) => `Zeus does not know "${[...issue.path, key].join('.')}".`).join(' ');
    default:
      return `${field} is not valid.`;
  }
}

export const describeIssues = ({ issues }: z.ZodError, most = 10) => issues.slice(0, most).map(sentenceOf).join(' ');
