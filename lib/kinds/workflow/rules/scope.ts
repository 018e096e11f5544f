// What a step can read: in its expressions, and as its command's variables.

import { asText, type Scope } from '../definition/expressions.ts';
import { ancestorsOf } from '../definition/needs.ts';
import { STEP_FIELDS } from '../definition/references.ts';
import { inVariable, type Step } from '../definition/schema.ts';
import { type Entry, entriesOf, type Item, type WorkflowRun } from '../state.ts';

export const outputOf = ({ output }: Item): unknown => JSON.parse(output ?? '""');

export const logOf = (item: Item) => item.log ?? asText(outputOf(item));

/** A step for each item of a list has lists of them. */
export function fieldsOf({ step, progress: { status, items } }: Entry) {
  const all = (read: (item: Item) => unknown) => (step.each ? items.map(read) : items[0] ? read(items[0]) : '');
  return { status, output: all(outputOf), log: all(logOf), note: all(({ note = '' }) => note) };
}

export const hasFailed = ({ step, progress }: Entry) =>
  progress.isBlocked || (progress.status === 'failed' && !step.mayFail);

/** Whether the steps behind it go on, unless their condition says otherwise. */
const letsThrough = (entry: Entry) =>
  entry.progress.status === 'succeeded' || (entry.progress.status === 'failed' && !hasFailed(entry));

const needsOf = (run: WorkflowRun, { needs }: Step) => entriesOf(run).filter(({ step }) => needs.includes(step.id));

export const obstacleTo = (run: WorkflowRun, step: Step) => {
  const needs = needsOf(run, step);
  return needs.find(hasFailed) ?? needs.find((entry) => !letsThrough(entry));
};

export function valuesOf(run: WorkflowRun, ids: Iterable<string>, item?: Item) {
  const wanted = new Set([...ids].map(inVariable));
  const steps = entriesOf(run).filter(({ step }) => wanted.has(inVariable(step.id)));
  return {
    inputs: run.own.inputs,
    steps: Object.fromEntries(steps.map((entry) => [entry.step.id, fieldsOf(entry)])),
    item: JSON.parse(item?.value ?? 'null'),
    until: { log: item?.untilLog ?? '' },
    run: { id: run.id, branch: run.branch, base: run.base ?? '' },
  };
}

export const scopeOf = (run: WorkflowRun, step: Step, item?: Item): Scope => ({
  values: (ids) => valuesOf(run, ids, item),
  standing: { always: true, success: !obstacleTo(run, step), failure: needsOf(run, step).some(hasFailed) },
});

/** A variable can't be much longer. The file of values has all. */
const MAX_VARIABLE = 32_000;
/** More could pass what a system takes for a whole environment. */
const MOST_UNNAMED = 8;

/** A command has variables for the steps that it names, and for those that it needs directly. */
export function variablesFor(run: WorkflowRun, step: Step, item: Item, command: string): Record<string, string> {
  const before = [...ancestorsOf(run.own.definition.steps, step)];
  const named = before.filter((id) => command.includes(`STEP_${inVariable(id)}_`));
  const {
    inputs,
    steps,
    run: facts,
    ...values
  } = valuesOf(run, [...named, ...step.needs.slice(0, MOST_UNNAMED)], item);
  const variables = [
    ...Object.entries(inputs).map(([name, value]) => [`INPUT_${inVariable(name)}`, value]),
    ...Object.entries(steps).flatMap(([id, fields]) =>
      STEP_FIELDS.map((name) => [`STEP_${inVariable(id)}_${inVariable(name)}`, fields[name]]),
    ),
    ...Object.entries(facts).map(([name, value]) => [`RUN_${inVariable(name)}`, value]),
    ...(step.each ? [['ITEM', values.item]] : []),
    ...(step.until ? [['UNTIL_LOG', values.until.log]] : []),
  ];
  return Object.fromEntries(variables.map(([name, value]) => [name, asText(value).slice(0, MAX_VARIABLE)]));
}
