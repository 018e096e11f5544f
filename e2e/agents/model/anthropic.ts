// Anthropic's Messages API, as far as Claude Code needs it.
const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

export const anthropic = {
  serves: (path) => /\/messages$/.test(path),

  read: ({ messages, tools = [], model }) => ({
    model,
    tools: tools.map(({ name }) => name),
    items: messages.flatMap((message) =>
      blocksOf(message).map((block) =>
        block.type === 'tool_result'
          ? { result: JSON.stringify(block.content) }
          : { text: block.text ?? '', from: message.role },
      ),
    ),
  }),

  stream(step, { model }, id) {
    const call = step.run
      ? { name: 'Bash', input: { command: step.run, description: 'Run it' } }
      : step.write && { name: 'Write', input: { file_path: step.write, content: step.content } };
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
