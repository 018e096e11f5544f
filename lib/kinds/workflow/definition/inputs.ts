import { type Message, sentences } from '../../../core/messages/message.ts';
import { workflowSays } from '../messages/index.ts';
import { type Mistake, suggestion } from './mistake.ts';
import type { Input, Value } from './schema.ts';

export const typeOf = (input: Input) => input.type ?? (typeof (input.default ?? '') as NonNullable<Input['type']>);

const READERS = {
  string: (text: string) => text,
  number: (text: string) => (/^\s*-?\d+(\.\d+)?\s*$/.test(text) ? Number(text) : undefined),
  boolean: (text: string) =>
    /^(true|yes|on|1)$/i.test(text) ? true : /^(false|no|off|0)$/i.test(text) ? false : undefined,
};

/** On the command line and in chat, every value is text. */
export function convert(input: Input, given: Value): { value?: Value; problem?: Message } {
  const [{ name, options }, type] = [input, typeOf(input)];
  const value = READERS[type](String(given));
  if (value === undefined)
    return { problem: (type === 'number' ? workflowSays.notNumber : workflowSays.notBoolean)({ name }) };
  if (String(value).includes('\0')) return { problem: workflowSays.notText({ name }) };
  const isOffered = options?.map(String).includes(String(value)) ?? true;
  return isOffered ? { value } : { problem: workflowSays.notOffered({ name, options: options?.join(', ') ?? '' }) };
}

export function valuesFor(
  inputs: Input[],
  given: Record<string, Value>,
): { values: Record<string, Value>; mistakes: Mistake[] } {
  const names = inputs.map(({ name }) => name);
  const mistakes: Mistake[] = Object.keys(given)
    .filter((name) => !names.includes(name))
    .map((name) => ({
      path: ['inputs'],
      isOfKey: true,
      text: sentences(workflowSays.unknownInput({ name }), suggestion(name, names)),
    }));
  const values = inputs.flatMap((input) => {
    const { name, description = '' } = input;
    const own = Object.hasOwn(given, name) ? given[name] : input.default;
    const { value, problem } =
      own === undefined
        ? { value: own, problem: workflowSays.missingInput({ name, description }) }
        : convert(input, own);
    if (problem) mistakes.push({ path: ['inputs', name], isOfKey: true, text: problem });
    return value === undefined ? [] : [[name, value]];
  });
  return { values: Object.fromEntries(values), mistakes };
}
