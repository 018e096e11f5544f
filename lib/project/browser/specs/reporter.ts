// Runs in Playwright's main process, to which it is copied alone. There is no results file for a spec or the app to
// forge: the results go through a pipe, after a password that is read from stdin before any spec is loaded.
import { readFileSync } from 'node:fs';
import type { Reporter, Suite, TestCase, TestError, TestResult, TestStep } from '@playwright/test/reporter';
import type { Observed } from './observer.ts';

export interface Try {
  status: TestResult['status'];
  durationMs: number;
  errors: string[];
  /** Paths by the attachment's name. */
  files: Record<string, string | undefined>;
  observed: Observed | null;
  /** Assertions on anything but a constant. */
  assertions: number;
  failedAssertions: number;
}

export interface Reported {
  tests: { titles: string[]; file: string; line: number; mustPass: boolean; tries: Try[] }[];
  /** What went wrong outside any test, such as a spec that does not load. */
  errors: string[];
}

export interface Count {
  done: number;
  total: number;
}

const ON_CONSTANT = /expect(?:\.soft)?\(\s*(?:true|false|null|undefined|-?\d+|'[^']*'|"[^"]*")\s*\)/g;

function isOnConstant({ location }: TestStep): boolean {
  const line = (location && readFileSync(location.file, 'utf8').split('\n')[location.line - 1]) ?? '';
  return line.includes('expect') && !line.replace(ON_CONSTANT, '').includes('expect');
}

/** An assertion that polls counts once, however often the ones inside it fail on the way. */
const assertionsIn = (steps: TestStep[]): TestStep[] =>
  steps.flatMap((step) =>
    step.category === 'expect' || /^Expect "(poll|toPass)/.test(step.title) ? [step] : assertionsIn(step.steps),
  );

const textOf = ({ message, value, snippet }: TestError) => [message ?? value, snippet].filter(Boolean).join('\n\n');

function tryOf({ status, duration, errors, attachments, steps }: TestResult): Try {
  const assertions = assertionsIn(steps);
  const observed = attachments.findLast(({ name }) => name === 'zeus')?.body;
  return {
    status,
    durationMs: Math.max(0, duration),
    errors: errors.map(textOf),
    files: Object.fromEntries(attachments.map(({ name, path }) => [name, path])),
    observed: observed ? JSON.parse(observed.toString()) : null,
    assertions: assertions.filter((step) => !isOnConstant(step)).length,
    failedAssertions: assertions.filter(({ error }) => error).length,
  };
}

const testOf = (test: TestCase) => ({
  // The first three are the root, the project and the file.
  titles: test.titlePath().slice(3),
  file: test.location.file,
  line: test.location.line,
  mustPass: test.expectedStatus === 'passed',
  tries: test.results.map(tryOf),
});

export default class PipeReporter implements Reporter {
  readonly #password = readFileSync(0, 'utf8');
  readonly #write = process.stdout.write.bind(process.stdout);
  readonly #errors: string[] = [];
  #suite: Suite | undefined;

  onBegin(_config: unknown, suite: Suite): void {
    this.#suite = suite;
  }

  onTestEnd(): void {
    const tests = this.#suite?.allTests() ?? [];
    this.#say({ done: tests.filter(({ results }) => results.length > 0).length, total: tests.length });
  }

  #say(news: Count | Reported): void {
    this.#write(`\n${this.#password}${JSON.stringify(news)}\n`);
  }

  onError(error: TestError): void {
    this.#errors.push(textOf(error));
  }

  onEnd(): void {
    this.#say({ tests: this.#suite?.allTests().map(testOf) ?? [], errors: this.#errors });
  }
}
