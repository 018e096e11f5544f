export const en = {
  answering: 'Answering',
  task: 'Answer the question',
  answered: 'The question is answered, and nothing was changed.',
  notAnswered: 'The question was not answered.',
  question: 'Question',
  answer: 'Answer',
  noSuchFile: 'The answer names no file {path}, or git no longer has it.',
  goOn: 'To go on: zeus follow-up {run} "a change", or with --question',
  help: {
    run: 'have an agent answer a question about the code; nothing is installed, run or changed',
    dir: 'the repository, a folder in it, or its address',
    base: 'ask about this branch, tag or commit (default: the files on disk)',
  },
} as const;
