// Whether a step's expressions read only what will be there, and its commands hold none.

import { type Message, sentences } from '../../../core/messages/message.ts';
import { causeOf } from '../../../core/messages/problem.ts';
import { workflowSays } from '../messages/index.ts';
import { bare, parse, ROOTS, referencesIn, TEMPLATE } from './expressions.ts';
import { type Mistake, suggestion } from './mistake.ts';
import { ancestorsOf } from './needs.ts';
import { type Definition, inVariable, type Step } from './schema.ts';

export const STEP_FIELDS = ['output', 'status', 'log', 'note'] as const;
const RUN_FIELDS = ['id', 'branch', 'base'];
const VARIABLE = /\$\{?((?:INPUT|STEP)_[A-Z0-9_]+)\b/g;

const among = (typed: string, known: string[]) => known.find((name) => name.toLowerCase() === typed.toLowerCase());

const unknownIn = (holder: string, name: string, known: readonly string[]) =>
  among(name, [...known]) ? null : sentences(workflowSays.unknownField({ holder, name }), suggestion(name, [...known]));

function aboutStep({ steps }: Definition, step: Step, [name, field]: string[]): Message | null {
  if (!name) return workflowSays.nameTheStep;
  const ids = steps.map(({ id }) => id);
  const id = among(name, ids);
  if (!id) return sentences(workflowSays.unknownStep({ name }), suggestion(name, ids));
  if (!ancestorsOf(steps, step).has(id)) return workflowSays.notNeeded({ name: id });
  return field ? unknownIn(`steps.${id}`, field, STEP_FIELDS) : null;
}

/** `if` and `each` are weighed before there is an item or a try. */
function aboutReference(definition: Definition, step: Step, key: string, [root, ...rest]: string[]): Message | null {
  const [name] = rest;
  const isEarly = key === 'if' || key === 'each';
  if (root === 'steps') return aboutStep(definition, step, rest);
  if (root === 'item') return step.each && !isEarly ? null : workflowSays.noItem;
  if (root === 'until' && (!step.until || isEarly)) return workflowSays.noUntil;
  const known =
    root === 'inputs' ? definition.inputs.map((input) => input.name) : root === 'run' ? RUN_FIELDS : ['log'];
  return name ? unknownIn(String(root), name, known) : null;
}

function aboutExpression(definition: Definition, step: Step, key: string, source: string): Message[] {
  try {
    return referencesIn(parse(source)).flatMap((path) => aboutReference(definition, step, key, path) ?? []);
  } catch (error) {
    const [word = ''] = /[\w-]+/.exec(source) ?? [];
    const meant = meantBy(definition, word);
    const hint = meant ? workflowSays.didYouMean({ name: meant }) : source.includes('"') && workflowSays.singleQuotes;
    return [sentences(workflowSays.badExpression({ cause: causeOf(error) }), hint)];
  }
}

/** For the bare name of an input or a step. */
function meantBy({ inputs, steps }: Definition, word: string): string | undefined {
  if (among(word, ROOTS)) return undefined;
  if (inputs.some(({ name }) => name === word)) return `inputs.${word}`;
  return steps.some(({ id }) => id === word) ? `steps.${word}.output` : undefined;
}

/** The variable that holds what a template reads. Null for braces that are another program's, such as `{{.Id}}`. */
function variableFor(definition: Definition, template: string, source: string): string | null {
  const [written = ''] = /^[\w-]+(\.[\w-]+)*/.exec(source.trim()) ?? [];
  const [root = '', name = '', field = 'output'] = (meantBy(definition, written) ?? written).split('.');
  const variables: Record<string, string> = {
    inputs: `INPUT_${inVariable(name)}`,
    steps: `STEP_${inVariable(name)}_${inVariable(field)}`,
    item: 'ITEM',
    until: 'UNTIL_LOG',
    run: `RUN_${inVariable(name)}`,
  };
  if (ROOTS.includes(root.toLowerCase())) return variables[root.toLowerCase()] ?? null;
  const isOurs = template.startsWith('$') || /\b(inputs|steps)\./.test(source);
  return isOurs ? 'ZEUS_VALUES' : null;
}

/** A misspelt variable would be empty, and the command would run all the same. */
function aboutVariable(definition: Definition, step: Step, command: string, variable: string): Message | null {
  const { inputs, steps } = definition;
  if (new RegExp(`\\b${variable}=|(for|read( -r)?) ${variable}\\b|\\{${variable}:?-`).test(command)) return null;
  const ofSteps = steps.flatMap(({ id }) =>
    STEP_FIELDS.map((field) => [`STEP_${inVariable(id)}_${inVariable(field)}`, id] as const),
  );
  const id = new Map<string, string>(ofSteps).get(variable);
  if (id) return aboutStep(definition, step, [id]);
  const known = variable.startsWith('INPUT')
    ? inputs.map(({ name }) => `INPUT_${inVariable(name)}`)
    : ofSteps.map(([name]) => name);
  return known.includes(variable)
    ? null
    : sentences(workflowSays.unknownVariable({ name: variable }), suggestion(variable, known));
}

export function referenceMistakes(definition: Definition, step: Step): Mistake[] {
  const at = (keys: string[], within: string, text: Message | null) =>
    text ? [{ path: ['steps', step.id, ...keys], within, text }] : [];
  const ofExpressions = (['if', 'each'] as const).flatMap((key) => {
    const source = step[key];
    if (typeof source !== 'string') return [];
    return aboutExpression(definition, step, key, bare(source)).flatMap((text) => at([key], '', text));
  });
  const texts = [
    ...(['title', 'agent', 'read', 'ask'] as const).map((key) => ({ keys: [key], text: step[key] })),
    ...Object.entries(step.start ?? {}).map(([key, text]) => ({ keys: ['start', key], text })),
  ];
  const ofTexts = texts.flatMap(({ keys, text = '' }) =>
    [...String(text).matchAll(TEMPLATE)].flatMap(([template, source = '']) =>
      aboutExpression(definition, step, keys.join(), source).flatMap((said) => at(keys, template, said)),
    ),
  );
  const ofCommands = (['run', 'until'] as const).flatMap((key) => {
    const command = step[key] ?? '';
    return [
      ...[...command.matchAll(TEMPLATE)].flatMap(([template, source = '']) => {
        const variable = variableFor(definition, template, source);
        return at([key], template, variable && workflowSays.templateInCommand({ variable: `$${variable}` }));
      }),
      ...[...command.matchAll(VARIABLE)].flatMap(([written, variable = '']) =>
        at([key], written, aboutVariable(definition, step, command, variable)),
      ),
    ];
  });
  return [...ofExpressions, ...ofTexts, ...ofCommands];
}
