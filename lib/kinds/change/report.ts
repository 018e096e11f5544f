import { fenced, plain } from '../../core/messages/markdown.ts';
import { paragraphs } from '../../core/messages/message.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import type { Proposed } from '../../shared/reports/report.ts';
import type { Writer } from '../../shared/reports/writer.ts';
import { answersIn, pagesIn, summaryOf } from './json.ts';
import { changeSays } from './messages/index.ts';
import { type ChangeRun, planOf, WHOLE } from './state.ts';

export function changeSections(run: ChangeRun, { message, section }: Writer): string[] {
  const { request, issue } = run.own;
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

export function changeProposal(run: ChangeRun): Proposed {
  const { title, request, issue } = run.own;
  const own = run.tasks.find((task) => task.key === WHOLE && hasLanded(task))?.account?.title;

  return {
    title: own ?? title,
    what: summaryOf(run) || undefined,
    pages: pagesIn(run).filter(({ before, after }) => before || after),
    why: paragraphs(issue && `#${issue.number}: ${plain(issue.title)}`, request),
    closes: issue?.number,
  };
}
