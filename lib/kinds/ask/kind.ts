// An ask run answers a question about the code. It installs nothing, runs no check, and changes nothing.

import { z } from 'zod';
import { fenced } from '../../core/messages/markdown.ts';
import { Problem } from '../../core/messages/problem.ts';
import { attachedFiles } from '../../shared/jobs/attached.ts';
import { conventionsOf, wholeDocuments } from '../../shared/jobs/conventions.ts';
import { prepare } from '../../shared/jobs/prepare.ts';
import { pathsIn, readFileAt } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { masked } from '../../system/machine/secrets.ts';
import type { Kind } from '../kind.ts';
import { mentionsIn } from './mentions.ts';
import { askSays } from './messages/index.ts';
import type { AskRequest } from './request.ts';
import { askRequestSchema } from './request.ts';
import { rules } from './rules.ts';
import { open } from './start.ts';
import type { AskRun, AskTypes, Mention } from './state.ts';
import { answerIn, askStateSchema, mentionSchema } from './state.ts';

const MAX_FILE_LENGTH = 500_000;

const askJsonShape = {
  answer: z.string().nullable().optional().describe('Of an ask run, as Markdown.'),
  answerFiles: z.array(mentionSchema).optional().describe('The files that it names.'),
};

export const ask: Kind<AskTypes, AskRequest, { answer: string | null; answerFiles: Mention[] }> = {
  name: 'ask',
  summary: 'a question about the code in a repository',
  takesQuestions: true,
  request: askRequestSchema,
  open,
  state: askStateSchema,
  decisions: [],
  rules,
  recap: (run) =>
    `${run.description}\n\nThat was a question, and this was the answer:\n\n${answerIn(run) ?? 'None came.'}`,
  work: {
    jobs: {
      prepare: (context) => prepare(context),
      find_files: async ({ run, pool }) =>
        mentionsIn(answerIn(run) ?? '', await pathsIn(pool.repo, `refs/heads/${run.branch}`), pool.subfolder),
    },
    promptParts: async (context) => ({
      attachments: await attachedFiles(context, context.run.own.attachments),
      documents: await wholeDocuments(context, await conventionsOf(context)),
      view: { earlier: context.run.own.earlier },
    }),
  },
  views: {
    json: {
      shape: askJsonShape,
      of: (run) => ({ answer: answerIn(run), answerFiles: run.own.files ?? [], followsUp: run.own.earlier }),
    },
    facts: {},
    evidence: () => [],
    sections: () => [],
    body: (run, { section, message }) => [
      section(askSays.question, fenced(run.description)),
      section(
        askSays.answer,
        answerIn(run) === null ? message(run.tasks[0]?.reason ?? '') : fenced(answerIn(run) ?? '', 'markdown'),
      ),
    ],
  },
  routes({ add }, host) {
    add(
      'GET /runs/{id}/file',
      {
        summary: "Read a file that an ask run's answer names, as it was when the question was asked.",
        query: z.object({ path: z.string().max(4096) }),
        answer: z.object({ text: z.string() }),
      },
      async ({ id, query: { path } }) => {
        const run = await host.runInFolder(id);
        const isNamed = run.kind === 'ask' && (run as AskRun).own.files?.some((one) => one.path === path);
        const text = isNamed ? await readFileAt(projectOf(run).repo, run.base ?? '', path) : null;
        if (text === null) throw new Problem(404, 'no_such_file', askSays.noSuchFile({ path }));
        return { text: masked(text.slice(0, MAX_FILE_LENGTH)) };
      },
    );
  },
};
