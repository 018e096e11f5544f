// What Zeus says is data: a code and its parameters. It is put into words where it is shown.

export const LANGUAGES = ['en', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Param = Message | number;

export interface Coded {
  code: string;
  params: Record<string, Param | Message[]>;
}

/** A string is somebody else's words, or a name. It is quoted in every language, and never translated. */
export type Message = string | Coded;

export const isCoded = (value: unknown): value is Coded =>
  typeof value === 'object' && value !== null && 'code' in value && 'params' in value;

export const JOINED = 'joined';

type Part = Message | false | null | undefined;

/** The parts that apply, as one message. */
export function joined(given: Part[], separator: string): Message {
  const parts = given.filter((part): part is Message => Boolean(part));
  if (parts.every((part) => typeof part === 'string')) return parts.join(separator);
  return parts.length === 1 && parts[0] ? parts[0] : { code: JOINED, params: { parts, separator } };
}

export const sentences = (...parts: Part[]) => joined(parts, ' ');
export const lines = (...parts: Part[]) => joined(parts, '\n');
export const paragraphs = (...parts: Part[]) => joined(parts, '\n\n');

/** Without the further lines of whatever it quotes. */
export function firstLineOf(message: Message): Message {
  if (typeof message === 'string') return message.split('\n')[0] ?? '';
  const cut = (param: Coded['params'][string]) =>
    typeof param === 'number' || Array.isArray(param) ? param : firstLineOf(param);
  const { code, params } = message;
  if (code !== JOINED)
    return { code, params: Object.fromEntries(Object.entries(params).map(([name, param]) => [name, cut(param)])) };
  const [parts, separator] = [(params.parts as Message[]).map(firstLineOf), String(params.separator)];
  return joined(separator.includes('\n') ? parts.slice(0, 1) : parts, separator);
}

export const indented = (width: number, message: Message) => joined([' '.repeat(width), message], '');
