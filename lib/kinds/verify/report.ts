// The verdict as Markdown, for the report and for a pull request.

import { bullets, code, document, fenced } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Evidence } from '../../core/rules/evidence.ts';
import { evidenceOfTask } from '../../core/rules/evidence.ts';
import type { KindRules } from '../../core/rules/kind-rules.ts';
import { resultOf } from '../../core/rules/result.ts';
import { aboutRisk, risksOfRun } from '../../core/rules/risks.ts';
import { headlineOfRun } from '../../core/rules/summary.ts';
import { checksSection } from '../../shared/reports/checks.ts';
import { evidenceSection } from '../../shared/reports/evidence.ts';
import type { Writer } from '../../shared/reports/writer.ts';
import { writerOf } from '../../shared/reports/writer.ts';
import type { PostedVerdict } from '../kind.ts';
import { verifySays } from './messages/index.ts';
import { rules } from './rules/kind-rules.ts';
import type { Remark } from './rules/remarks.ts';
import { remarksOf, toDoOf } from './rules/remarks.ts';
import type { Subject, VerifyRun } from './state.ts';
import { isFixed, lastVerification } from './state.ts';

const MOST_POSTED = 30;

const ruled = (run: VerifyRun) => ({ run, rules: rules as unknown as KindRules });

export function evidenceOf(run: VerifyRun): Evidence[] {
  const [task, { title }] = [lastVerification(run), run.own];
  return task?.status === 'completed' ? evidenceOfTask(run, { ...task, title: title || task.title }) : [];
}

export const comparisonOf = ({ ref, onto, base }: Subject) =>
  verifySays.compared({ name: ref ?? verifySays.filesOnDisk, onto, base: base.slice(0, 8) });

function listOf(title: Message, remarks: Remark[], { text, message, section }: Writer, most: number): string | false {
  const rows = remarks.slice(0, most).map(({ file, line, text: said }) => {
    const [first = '', ...rest] = text(said).split('\n');
    const place = file ? `${code(line ? `${file}:${line}` : file)} ` : '';
    const more = rest.join('\n').trim();
    return `${place}${message(first)}${more && `\n\n${fenced(more).replace(/^/gm, '  ')}\n`}`;
  });
  const cut = remarks.length > most && text(verifySays.more({ count: remarks.length - most }));
  return rows.length > 0 && section(title, bullets(rows), cut);
}

export function findingsOf(run: VerifyRun, writer: Writer, most = Infinity): (string | false)[] {
  const risks = risksOfRun(ruled(run)).map(
    (risk): Remark => ({ weight: 'note', file: null, line: null, text: aboutRisk(risk) }),
  );
  const notes = [...risks, ...remarksOf(run).filter(({ weight }) => weight === 'note')];
  const rows = evidenceOf(run).map((row) => ({ ...row, proof: undefined }));
  return [
    writer.message(comparisonOf(run.own.subject)),
    listOf(verifySays.toDo, toDoOf(run), writer, most),
    listOf(verifySays.toSee, notes, writer, most),
    evidenceSection(run, rows, writer),
    !run.own.isEmpty && checksSection(run, writer),
  ];
}

export function verdictToPost(run: VerifyRun): PostedVerdict | null {
  if (isFixed(run)) return null;
  const { subject, title, said } = run.own;
  const [writer, headline] = [writerOf(run.settings), headlineOfRun(ruled(run))];
  const commit = writer.text(verifySays.atCommit({ commit: subject.commit.slice(0, 8) }));
  return {
    ...{ ...subject, headline, title: title || (subject.branch ?? '') },
    summary: run.own.request ?? said,
    result: resultOf(ruled(run)),
    text: document(`**${writer.message(headline)}**`, commit, ...findingsOf(run, writer, MOST_POSTED)),
  };
}
