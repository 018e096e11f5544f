import { testChecksOf } from '../order.ts';
import type { Command } from '../stacks/stack.ts';
import type { Measured } from './measure.ts';
import { isLocal, knownTests, passedIn, type Subject } from './subject.ts';
import { noticersIn } from './take-out.ts';

/**
 * Whether trials that were made before the checks had ended can stand, now that `subject` has their results. Only a
 * proof can, which has had all of the change's tests, and in which none has failed that passes in the checks.
 */
export function canStand(measured: Measured, subject: Subject, commands: Command[]): boolean {
  const checks = testChecksOf(commands);
  const [known, passed] = [knownTests(subject, checks), passedIn(subject, checks)];
  return (
    isLocal(subject) &&
    !measured.isCutOff &&
    noticersIn(new Map(measured.reactions)).length > 0 &&
    passed.every((id) => !measured.failing?.includes(id) && (!known.isOwn(id) || measured.own.includes(id)))
  );
}
