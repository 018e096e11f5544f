// Google's Gemini API, as far as Gemini CLI needs it.
const error = (code, status, message) => [code, { error: { code, status, message } }];

export const google = {
  serves: (path) => path.endsWith(':streamGenerateContent'),

  read: ({ contents, tools = [] }, path) => ({
    model: /models\/(.*):/.exec(path)[1],
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    items: contents.flatMap(({ parts }) =>
      parts.map(({ text, functionResponse }) =>
        functionResponse ? { result: JSON.stringify(functionResponse) } : { text },
      ),
    ),
  }),

  errors: {
    rate_limit: error(429, 'RESOURCE_EXHAUSTED', 'Resource has been exhausted (e.g. check quota).'),
    billing: error(
      400,
      'FAILED_PRECONDITION',
      'Gemini API free tier is not available in your country. Please enable billing on your project.',
    ),
    context_overflow: error(
      400,
      'INVALID_ARGUMENT',
      'The input token count (2000000) exceeds the maximum number of tokens allowed (1048576).',
    ),
    model: error(404, 'NOT_FOUND', 'models/x is not found for API version v1beta.'),
    auth: error(400, 'INVALID_ARGUMENT', 'API key not valid. Please pass a valid API key.'),
  },

  stream(step) {
    const parts = [
      step.say && { text: step.say },
      step.call && { functionCall: { name: step.call.name, args: step.call.input } },
      step.run && { functionCall: { name: 'run_shell_command', args: { command: step.run } } },
      step.write && { functionCall: { name: 'write_file', args: { file_path: step.write, content: step.content } } },
    ].filter(Boolean);
    return [
      {
        candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
        usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 50, totalTokenCount: 1050 },
      },
    ];
  },
};
