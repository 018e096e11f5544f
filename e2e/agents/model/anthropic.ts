// Anthropic's Messages API, as far as Claude Code and OpenCode need it.
const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

const error = (type, message) => ({ type: 'error', error: { type, message } });

export const anthropic = {
  serves: (path) => /\/messages$/.test(path),

  read: ({ messages, tools = [], model }) => ({
    model,
    form: tools.find(({ name }) => name === 'StructuredOutput')?.input_schema,
    tools: tools.map(({ name }) => name),
    items: messages.flatMap((message) =>
      blocksOf(message).map((block) =>
        block.type === 'tool_result'
          ? { result: JSON.stringify(block.content) }
          : { text: block.text ?? '', from: message.role },
      ),
    ),
  }),

  errors: {
    rate_limit: [429, error('rate_limit_error', 'Number of request tokens has exceeded your per-minute rate limit')],
    billing: [400, error('invalid_request_error', 'Your credit balance is too low to access the Anthropic API.')],
    context_overflow: [400, error('invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum')],
    model: [404, error('not_found_error', 'model: no-such-model')],
    auth: [401, error('authentication_error', 'invalid x-api-key')],
  },

  stream(step, { model, tools }, id) {
    const [shell, write, path] = tools.includes('Bash')
      ? ['Bash', 'Write', 'file_path']
      : ['bash', 'write', 'filePath'];
    const call =
      step.call ??
      (step.answer && { name: 'StructuredOutput', input: step.answer }) ??
      (step.run && { name: shell, input: { command: step.run, description: 'Run it' } }) ??
      (step.write && { name: write, input: { [path]: step.write, content: step.content } });
    const blocks = [
      step.say && [
        { type: 'text', text: '' },
        ...step.say.split(/(?<= )/).map((text) => ({ type: 'text_delta', text })),
      ],
      call && [
        { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ],
    ].filter(Boolean);
    return [
      {
        type: 'message_start',
        message: {
          id: `msg_${id}`,
          type: 'message',
          role: 'assistant',
          model,
          content: [],
          usage: { input_tokens: 1000, output_tokens: 1 },
        },
      },
      ...blocks.flatMap(([start, ...deltas], index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 50 } },
      { type: 'message_stop' },
    ];
  },
};
