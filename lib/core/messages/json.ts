import { type ParseError, parse } from 'jsonc-parser';
import { say } from './index.ts';
import { Fault } from './problem.ts';

/** Reads JSON that a person may have edited. A mistake is named by its line, and not in the parser's words. */
export function readJson(text: string, { allowsComments = false } = {}): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { disallowComments: !allowsComments, allowTrailingComma: allowsComments });
  if (!errors[0]) return value;
  const rows = text.slice(0, errors[0].offset).split('\n');
  const isAtEnd = text.slice(errors[0].offset).trim() === '';
  throw new Fault(
    isAtEnd ? say.field.jsonEnds : say.field.notJson({ line: rows.length, column: (rows.at(-1)?.length ?? 0) + 1 }),
  );
}
