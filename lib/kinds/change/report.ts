import { code, fenced, plain } from '../../messages/markdown.ts';
import { paragraphs } from '../../messages/message.ts';
import type { Proposed } from '../../reports/report.ts';
import { type Writer, writerOf } from '../../reports/writer.ts';
import type { Run } from '../../rules/state/run.ts';
import { answersIn, summaryOf } from './json.ts';
import { changeSays } from './messages/index.ts';
import { changeOf, planOf, WHOLE } from './state.ts';

export function changeSections(run: Run, { message, section }: Writer): string[] {
  const { request, issue } = changeOf(run);
  const answers = answersIn(run).flatMap(({ heading, text }) => [message(heading), text && fenced(text)]);
  const [summary, plan] = [summaryOf(run), planOf(run)];
  return [
    answers.length > 0 ? section(changeSays.answer, ...answers) : '',
    section(
      changeSays.request,
      issue !== null && `#${issue.number} ${plain(issue.title)} (${plain(issue.url)})`,
      request !== null && fenced(request),
    ),
    summary && section(changeSays.summary, fenced(summary)),
    plan ? section(changeSays.plan, fenced(plan.text)) : '',
  ];
}

export function picturesSection(run: Run, { text, section, picture }: Writer): string {
  const blocks = (changeOf(run).pictures?.pages ?? []).flatMap((page) => [
    `### ${code(page.path)}`,
    ...(['before', 'after'] as const).flatMap((side): (string | false)[] => {
      const [label, name] = [text(changeSays[side]), page[side]];
      return [`${label}: ${name ? code(name) : text(changeSays.noPicture)}`, picture(label, name)];
    }),
  ]);
  return blocks.length > 0 ? section(changeSays.pictures, ...blocks) : '';
}

export function changeProposal(run: Run): Proposed {
  const { title, request, issue, pictures } = changeOf(run);
  const own = run.tasks.find(({ key, commit }) => key === WHOLE && commit)?.account?.title;
  const pages = pictures?.pages.map(({ path }) => code(path)).join(', ');
  const summary = summaryOf(run);
  const shown = pages && writerOf(run.settings).text(changeSays.picturesInReport({ pages, run: code(run.id) }));
  return {
    title: own ?? title,
    what: [summary || (shown && plain(own ?? title)), shown].filter(Boolean).join('\n\n'),
    why: paragraphs(issue && `#${issue.number}: ${plain(issue.title)}`, request),
    closes: issue?.number,
  };
}
