// What an author declares of its change, and what a reviewer says of that and of the request's claims.

import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { oneLine } from '../../core/messages/markdown.ts';
import type { Claim, Declared, Review } from '../../core/rules/state/proof.ts';
import { asText, essenceOf, isRecord, readableValuesIn, Unreadable, valuesAt } from '../../project/plans/loose.ts';

const [MOST_CLAIMS, MOST_NAMES, MAX_QUOTE, MAX_REASON] = [30, 50, 300, 1000];
const YES = /^(true|yes|y|confirmed?|agreed?|예|네)$/;
const NO = /^(false|no|none|null|na|아니오|아니요|없음|)$/;

const REFACTORING = 'refactoring refactor isrefactoring';
const UNTESTABLE = 'untestable isuntestable nottestable';

function yesOrNo(record: unknown, names: string): boolean | undefined {
  const [word] = valuesAt(record, names).map((value) => essenceOf(asText(value)));
  return word === undefined || word === '' ? undefined : YES.test(word) ? true : NO.test(word) ? false : undefined;
}

/** A list, one name, or objects that have a name each. */
const namesAt = (record: unknown, names: string) =>
  valuesAt(record, names)
    .flat()
    .map((one) => asText(isRecord(one) ? valuesAt(one, 'name title test path')[0] : one).trim())
    .filter((name) => !NO.test(essenceOf(name)))
    .slice(0, MOST_NAMES);

function claimOf(written: unknown): Claim {
  const quote = oneLine(
    asText(isRecord(written) ? valuesAt(written, 'quote claim text request description')[0] : written),
  );
  if (!quote) throw new Unreadable(say.proof.badClaims);
  return {
    quote: quote.slice(0, MAX_QUOTE),
    tests: namesAt(written, 'tests test testnames'),
    files: namesAt(written, 'files file').map((path) => path.replace(/^\.\/|:\d+.*$/g, '')),
    isUntestable: yesOrNo(written, UNTESTABLE),
  };
}

export function readReview(value: unknown): Review {
  const lists = valuesAt(value, 'claims');
  if (lists.some((list) => typeof list !== 'object')) throw new Unreadable(say.proof.badClaims);
  const claims = lists.flat().map(claimOf);
  // One that was dropped would need no proof.
  if (claims.length > MOST_CLAIMS) throw new Unreadable(say.proof.tooManyClaims({ most: MOST_CLAIMS }));
  return {
    ...(claims.length > 0 && { claims }),
    ...(yesOrNo(value, REFACTORING) === false && { deniesRefactoring: true }),
    ...(yesOrNo(value, UNTESTABLE) && { agreesUntestable: true }),
  };
}

/** A bare yes is no reason why a change can't be tested. */
export function parseDeclared(source: string | null): Declared | undefined {
  const records = source && /refactor|testable/i.test(source) ? readableValuesIn(source) : [];
  const isRefactoring = records.map((record) => yesOrNo(record, REFACTORING)).find((word) => word !== undefined);
  const reason = records
    .flatMap((record) => valuesAt(record, UNTESTABLE))
    .map(asText)
    .find((text) => ![YES, NO].some((word) => word.test(essenceOf(text))));
  const declared = {
    ...(isRefactoring !== undefined && { isRefactoring }),
    ...(reason && { untestable: reason.slice(0, MAX_REASON) }),
  };
  return Object.keys(declared).length > 0 ? declared : undefined;
}

/** For an agent that is held to a schema, in which every field is required. */
export const reviewForm = {
  claims: z.array(
    z.strictObject({
      quote: z.string(),
      tests: z.array(z.string()),
      files: z.array(z.string()),
      untestable: z.boolean(),
    }),
  ),
  refactoring: z.boolean().nullable(),
};
