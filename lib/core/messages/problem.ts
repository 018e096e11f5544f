import { english } from './index.ts';
import type { Message } from './message.ts';

/** An error in Zeus's own words. Its `message` is the English of them. */
export class Fault extends Error {
  readonly said: Message;

  constructor(said: Message) {
    super(english(said));
    this.said = said;
  }
}

/** An error that is written for the user. The API sends it as `application/problem+json`; the CLI prints it. */
export class Problem extends Fault {
  readonly status: number;
  /** A stable name for the cause, for programs. */
  readonly code: string;

  constructor(status: number, code: string, said: Message) {
    super(said);
    this.status = status;
    this.code = code;
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Any other error's words are another program's. */
export const causeOf = (error: unknown): Message => (error instanceof Fault ? error.said : messageOf(error));

export const codeOf = (error: unknown) => (error as { code?: unknown } | null)?.code;

/** For `.catch`: a missing file becomes null, and every other error stays one. */
export function orMissing(error: unknown): null {
  if (codeOf(error) === 'ENOENT') return null;
  throw error;
}

/** Something outside the run that a person must mend. The run pauses with this cause, and no task is blamed. */
export class Halt extends Fault {}

/** A full disk or exhausted memory: trying again, or going on to other work, can only do harm. */
export const isFatal = (error: unknown) =>
  error instanceof Halt ||
  /\b(ENOSPC|EDQUOT|ENOMEM)\b|no space left on device|disk quota exceeded|cannot allocate memory/i.test(
    messageOf(error),
  );
