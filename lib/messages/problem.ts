/** An error that is written for the user. The API sends it as `application/problem+json`; the CLI prints it. */
export class Problem extends Error {
  readonly status: number;
  /** A stable name for the cause, for programs. */
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown) => (error as { code?: unknown } | null)?.code;

/** For `.catch`: a missing file becomes null, and every other error stays one. */
export function orMissing(error: unknown): null {
  if (codeOf(error) === 'ENOENT') return null;
  throw error;
}

/** Something outside the run that a person must mend. The run pauses with this cause, and no task is blamed. */
export class Halt extends Error {}

/** A full disk or exhausted memory: trying again, or going on to other work, can only do harm. */
export const isFatal = (error: unknown) =>
  error instanceof Halt ||
  /\b(ENOSPC|EDQUOT|ENOMEM)\b|no space left on device|disk quota exceeded|cannot allocate memory/i.test(
    messageOf(error),
  );
