// A test that asks for a helper or a file which only its author has says nothing about another's work.

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** How runners and compilers say that a name or a file is not there. */
const IS_MISSING =
  /is not a (function|constructor)|is not defined|cannot find (module|name|symbol|package|function|value|type)|does not provide an export|named export .* not found|no exported member|does not exist|has no (attribute|field or method)|cannot import name|no module named|undefined(:| reference| method)|unresolved (import|reference)|failed to (resolve|load)|no such file|no method named|implicit declaration/i;

const wordsIn = (text: string) => new Set(text.match(WORD));

/** `own` is the author's change. `common` is all that its rival could know: the request, the old code and its own. */
export function privateNames(own: string, tests: string, common: string): Set<string> {
  const [used, known] = [wordsIn(tests), wordsIn(common)];
  return new Set([...wordsIn(own)].filter((word) => used.has(word) && !known.has(word)));
}

/** Whether a failure's output says that one of these names is missing. */
export const needsPrivateName = (output: string, names: Set<string>) =>
  output
    .split(/\n(?!\s*symbol:)/)
    .some(
      (line) => IS_MISSING.test(line) && [...wordsIn(line.replace(IS_MISSING, ' '))].some((word) => names.has(word)),
    );
