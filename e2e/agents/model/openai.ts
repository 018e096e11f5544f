// OpenAI's Responses API, as far as Codex needs it.
const error = (type, code, message) => ({ error: { type, code, message } });

export const openai = {
  serves: (path) => path.endsWith('/responses'),

  read: ({ input, tools = [], model, text }) => ({
    model,
    form: text?.format?.schema,
    tools: tools.flatMap(({ name, type, tools: inner }) => inner?.map((one) => `${name}/${one.name}`) ?? name ?? type),
    items: input.map((item) =>
      item.type?.endsWith('_output')
        ? { result: JSON.stringify(item.output) }
        : { text: item.content?.map(({ text }) => text).join('\n') },
    ),
  }),

  errors: {
    rate_limit: [429, error('requests', 'rate_limit_exceeded', 'Rate limit reached for requests')],
    billing: [
      429,
      error(
        'insufficient_quota',
        'insufficient_quota',
        'You exceeded your current quota, please check your plan and billing details.',
      ),
    ],
    context_overflow: [
      400,
      error('invalid_request_error', 'context_length_exceeded', 'Your input exceeds the context window of this model.'),
    ],
    model: [
      404,
      error(
        'invalid_request_error',
        'model_not_found',
        'The model `x` does not exist or you do not have access to it.',
      ),
    ],
    auth: [401, error('invalid_request_error', 'invalid_api_key', 'Incorrect API key provided')],
  },

  stream(step, _asked, id) {
    const patch =
      step.write &&
      `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${step.write}\n${step.content.trimEnd().replace(/^/gm, '+')}\n*** End Patch\nEOF`;
    const cmd = step.run ?? patch;
    const say = step.answer ? JSON.stringify(step.answer) : step.say;
    const items = [
      say && {
        type: 'message',
        id: `msg_${id}`,
        role: 'assistant',
        content: [{ type: 'output_text', text: say }],
      },
      cmd && {
        type: 'function_call',
        call_id: `call_${id}`,
        name: 'exec_command',
        arguments: JSON.stringify({ cmd, login: false, yield_time_ms: 30_000 }),
      },
      step.call && {
        type: 'function_call',
        call_id: `call_${id}`,
        .../^(?:(?<namespace>.*)\/)?(?<name>.*)$/.exec(step.call.name).groups,
        arguments: JSON.stringify(step.call.input),
      },
    ].filter(Boolean);
    return [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      {
        type: 'response.completed',
        response: { id, usage: { input_tokens: 1000, output_tokens: 50, total_tokens: 1050 } },
      },
    ];
  },
};
