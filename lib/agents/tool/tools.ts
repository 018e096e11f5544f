// What an agent can have Zeus run on its work, as commands of `ZEUS_TOOL` and as MCP tools.

export interface ToolResult {
  ok: boolean;
  text: string;
  /** PNG files. The text has their paths. */
  pictures?: Buffer[];
}

interface Tool {
  about: string;
  /** One that `isFixed` is its own name, word for word. */
  argument?: { name: string; about: string; isOptional: boolean; isFixed?: boolean };
}

export const TOOLS = {
  check: {
    about: "Runs the project's checks as Zeus will, on a clean copy of your folder as it stands.",
    argument: {
      name: 'changed',
      about: 'The word "changed" runs only the tests that concern the files that you have changed.',
      isOptional: true,
      isFixed: true,
    },
  },
  specs: {
    about: 'Starts the app from your folder as it stands, and runs the browser tests in e2e/zeus/ as Zeus will.',
    argument: { name: 'scenario', about: 'Only this scenario, such as QA-02.', isOptional: true },
  },
  look: {
    about:
      'Starts the app from your folder as it stands, seeded and signed in if Zeus has been told how, and opens a page. Gives screenshots at desktop and phone width, the accessibility tree, console errors and failed requests.',
    argument: { name: 'path', about: 'The address within the app, such as /cart.', isOptional: false },
  },
  play: {
    about:
      'Plays the "scenarios" of your verdict file on the app without your change and with it, as Zeus will. Gives the outcome and the last screen of each.',
  },
} satisfies Record<string, Tool>;
export type ToolName = keyof typeof TOOLS;

export const toolList = Object.entries(TOOLS) as [ToolName, Tool][];

/** Does one call. It is aborted when the caller gives up, or the turn ends. */
export type CallTool = (name: ToolName, argument: string | undefined, signal: AbortSignal) => Promise<ToolResult>;

const callOf = ([name, { argument }]: [ToolName, Tool]) =>
  [name, ...(argument ? [argument.isOptional ? `[${argument.name}]` : argument.name] : [])].join(' ');

export const USAGE = toolList.map((tool) => `"$ZEUS_TOOL" ${callOf(tool)}\n  ${tool[1].about}`).join('\n');

/** Null for words that are no call. */
export function readCall([given = '', argument, ...rest]: string[]) {
  const [name, tool] = toolList.find(([known]) => known === given.toLowerCase()) ?? [];
  const wanted = tool?.argument;
  const isTaken = wanted && rest.length === 0 && (!wanted.isFixed || argument?.toLowerCase() === wanted.name);
  const fits = argument === undefined ? (wanted?.isOptional ?? true) : isTaken;
  return name && fits ? { name, argument } : null;
}
