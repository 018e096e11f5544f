// What is wrong with a workflow that has the right shape.

import { z } from 'zod';
import { describeIssues } from '../../../core/messages/issues.ts';
import { type Message, sentences } from '../../../core/messages/message.ts';
import { messageOf } from '../../../core/messages/problem.ts';
import { findCycle } from '../../../core/rules/graph.ts';
import type { Kind } from '../../kind.ts';
import { workflowSays } from '../messages/index.ts';
import { TEMPLATE } from './expressions.ts';
import { convert } from './inputs.ts';
import { MOST_ITEMS } from './limits.ts';
import { type Mistake, suggestion } from './mistake.ts';
import { ancestorsOf, graphOf } from './needs.ts';
import { referenceMistakes } from './references.ts';
import { changesCode, type Definition, inVariable, ONLY_FOR, optionsOf, type Step, TYPES } from './schema.ts';

const at = ({ id }: Step, key: string, text: Message, more?: Partial<Mistake>): Mistake => ({
  path: ['steps', id, key],
  text,
  ...more,
});

/** Two that differ only in letter case, or in a hyphen, would have one variable. */
function twins(group: string, names: string[]): Mistake[] {
  const firsts = new Map(names.toReversed().map((name) => [inVariable(name), name]));
  return names.flatMap((name) => {
    const other = firsts.get(inVariable(name)) ?? name;
    return other === name ? [] : { path: [group, name], isOfKey: true, text: workflowSays.twins({ name, other }) };
  });
}

function ofKeys(step: Step): Mistake[] {
  const [type, second] = TYPES.filter((one) => step[one] !== undefined);
  if (!type || second) {
    const path = ['steps', step.id, ...(second ? [second] : [])];
    return [{ path, isOfKey: true, text: workflowSays.oneType({ types: TYPES.join(', ') }) }];
  }
  const strays = Object.entries(ONLY_FOR).filter(([key, types]) => key in step && !types.includes(type));
  return [
    ...strays.map(([key, types]) =>
      at(step, key, workflowSays.onlyFor({ key, types: types.join(', ') }), { isOfKey: true }),
    ),
    ...(step.tries && !step.until ? [at(step, 'tries', workflowSays.triesAlone, { isOfKey: true })] : []),
    ...(Array.isArray(step.each) && step.each.length > MOST_ITEMS
      ? [at(step, 'each', workflowSays.tooManyItems({ count: step.each.length, most: MOST_ITEMS }))]
      : []),
  ];
}

function ofQuestion(step: Step): Mistake[] {
  const options = optionsOf(step);
  const typed = new Set(options.map((option) => option.trim().toLowerCase()));
  if (typed.size < options.length || options.some((one) => !/^\S(.{0,78}\S)?$/.test(one)))
    return [at(step, 'options', workflowSays.badOptions)];
  const isOffered = step.default === undefined || options.includes(String(step.default));
  return isOffered ? [] : [at(step, 'default', workflowSays.defaultNotOffered({ options: options.join(', ') }))];
}

function ofSchema(step: Step): Mistake[] {
  try {
    if (step.schema) z.fromJSONSchema(step.schema);
    return [];
  } catch (error) {
    return [at(step, 'schema', workflowSays.badSchema({ cause: messageOf(error) }))];
  }
}

/** A value with a template is checked when the step begins. */
function ofStart({ id, start }: Step, kinds: Kind[]): Mistake[] {
  if (!start) return [];
  const { kind: name, ...given } = start;
  const [path, possible] = [['steps', id, 'start'], kinds.filter(({ asStep }) => asStep)];
  const { asStep, request } = possible.find((kind) => kind.name === name) ?? {};
  if (!asStep) {
    const known = possible.map((kind) => kind.name);
    return [{ path: [...path, 'kind'], text: sentences(workflowSays.unknownKind({ name }), suggestion(name, known)) }];
  }
  return Object.entries(given).flatMap(([key, value]): Mistake | [] => {
    if (!asStep.fields.includes(key))
      return {
        path: [...path, key],
        isOfKey: true,
        text: sentences(workflowSays.unknownKey({ key }), suggestion(key, asStep.fields)),
      };
    if (String(value).search(TEMPLATE) >= 0 || asStep.paths?.includes(key)) return [];
    const { error } = z.object({ [key]: request?.shape[key] }).safeParse({ [key]: value });
    return error ? { path: [...path, key], text: describeIssues(error) } : [];
  });
}

function ofOrder(steps: Step[]): Mistake[] {
  const ids = steps.map(({ id }) => id);
  const unknown = steps.flatMap((step) =>
    step.needs
      .filter((name) => !ids.includes(name))
      .map((name) =>
        at(step, 'needs', sentences(workflowSays.unknownStep({ name }), suggestion(name, ids)), { within: name }),
      ),
  );
  const cycle = findCycle(graphOf(steps));
  if (!cycle) return unknown;
  return [
    ...unknown,
    { path: ['steps', cycle[0] ?? '', 'needs'], text: workflowSays.cycle({ cycle: cycle.join(' → ') }) },
  ];
}

/** A pull request says what was proved of the branch, so the branch must be whole. */
function ofPull(steps: Step[]): Mistake[] {
  return steps
    .filter(({ type }) => type === 'pullRequest')
    .flatMap((step, index) => {
      if (index > 0) return at(step, 'pullRequest', workflowSays.onePull);
      const before = ancestorsOf(steps, step);
      const late = steps.filter((one) => changesCode(one) && !before.has(one.id)).map(({ id }) => id);
      return late.length > 0 ? at(step, 'pullRequest', workflowSays.pullTooEarly({ steps: late.join(', ') })) : [];
    });
}

export function mistakesIn(definition: Definition, kinds: Kind[]): Mistake[] {
  const { inputs, steps } = definition;
  const order = ofOrder(steps);
  return [
    ...twins(
      'inputs',
      inputs.map(({ name }) => name),
    ),
    ...twins(
      'steps',
      steps.map(({ id }) => id),
    ),
    ...inputs.flatMap((input) => {
      const { problem } = input.default === undefined ? {} : convert(input, input.default);
      return problem ? { path: ['inputs', input.name, 'default'], text: problem } : [];
    }),
    ...steps.flatMap((step) => [...ofKeys(step), ...ofQuestion(step), ...ofSchema(step), ...ofStart(step, kinds)]),
    ...(order.length > 0 ? order : [...steps.flatMap((step) => referenceMistakes(definition, step)), ...ofPull(steps)]),
  ];
}
