import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ContestJson } from '../../lib/shared/api/contest.ts';
import type { TaskJson } from '../../lib/shared/api/run.ts';
import { TaskStatus } from '../board/task-title.tsx';
import { useRunAction } from '../data/use-run.ts';
import { DOLLARS } from '../i18n/formats.ts';
import { TaskDiff } from '../task/task-diff.tsx';
import { Button } from '../ui/button.tsx';
import { useDuration } from '../ui/elapsed.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Table } from '../ui/table.tsx';

type Entry = ContestJson['entries'][number] & { task: TaskJson };

const TONES = { passed: 'text-good', failed: 'text-bad', unfit: 'text-quiet', own: 'text-quiet' };

interface Props {
  run: RunJson;
  task: TaskJson;
  contest: ContestJson;
  /** Sends the task's agent a note. Absent where it takes none. */
  onAsk?(text: string): void;
}

/** The entries side by side. */
export function ContestView({ run, task, contest, onAsk }: Props) {
  const [t, format, duration, action] = [useTranslations('contest'), useFormatter(), useDuration(), useRunAction()];
  const [, navigate] = useLocation();
  const entries = contest.entries.flatMap((one): Entry[] =>
    run.workflowTasks.flatMap((own) => (own.key === one.key ? { ...one, task: own } : [])),
  );
  const winner = entries.find(({ key }) => key === contest.winner);
  const asked = run.decisions.find(
    (one) => one.status === 'open' && one.kind === 'contest_winner' && one.task === task.key,
  );
  const row = (key: string, label: ReactNode, cell: (entry: Entry) => ReactNode) => (
    <tr key={key}>
      <th scope="row" className="min-w-36 align-top font-normal wrap-anywhere">
        {label}
      </th>
      {entries.map((entry) => (
        <td key={entry.key}>{cell(entry)}</td>
      ))}
    </tr>
  );
  function choiceOf({ number, ref, key }: Entry) {
    if (asked?.options.some((option) => option.key === String(number)))
      return () => action.mutate({ path: `/decisions/${asked.id}`, body: { option: String(number) } });
    if (!ref || !task.commit || !winner || key === winner.key) return null;
    const path = `/runs/${run.id}/tasks/${encodeURIComponent(task.key)}/choose`;
    if (run.finishedAt)
      return () => action.mutate({ path, body: { entry: number } }, { onSuccess: ({ id }) => navigate(`/runs/${id}`) });
    return onAsk ? () => onAsk(t('instead', { task: task.key, commit: task.commit?.slice(0, 8) ?? '', ref })) : null;
  }

  return (
    <div className="grid grid-cols-1 gap-3">
      {contest.why && (
        <p>
          {winner && <b className="font-medium">{t('won', { number: winner.number })} </b>}
          {contest.why}
        </p>
      )}
      <Table label={t('title')} head={[t('measure'), ...entries.map(({ number }) => t('entry', { number }))]}>
        {row('status', t('status'), ({ key, task: own }) =>
          key === winner?.key ? (
            <b className="font-medium text-good">{t('winner')}</b>
          ) : (
            <span title={withoutCodes(own.reason ?? '')}>
              {own.wait?.kind === 'contest' ? t('ready') : <TaskStatus run={run} task={own} />}
            </span>
          ),
        )}
        {row('agent', t('agent'), ({ task: own }) => own.history[0]?.agent ?? '–')}
        {row('time', t('time'), ({ ms }) => duration(ms))}
        {row('cost', t('cost'), ({ task: { usage } }) =>
          usage.costUsd === null ? '–' : format.number(usage.costUsd, DOLLARS),
        )}
        {row('lines', t('lines'), ({ lines }) => lines ?? '–')}
        {row('findings', t('findings'), ({ task: own }) => own.history.at(-1)?.findings?.length ?? '–')}
        {contest.tests.map(({ author, name, on, isSound, notes }) =>
          row(
            `${author} ${name}`,
            <>
              {withoutCodes(name)}
              {!entries.some(({ key }) => key === author) && (
                <span className="block text-quiet text-xs">{t('fromTieBreak')}</span>
              )}
              {isSound !== null && (
                <span className="block text-quiet text-xs">
                  {t(isSound ? 'sound' : 'wrong')} {withoutCodes(notes)}
                </span>
              )}
            </>,
            ({ key }) => {
              const fit = key === author ? 'own' : on[key];
              return fit ? (
                <span className={isSound === false ? 'text-quiet' : TONES[fit]}>{t(`fit.${fit}`)}</span>
              ) : (
                '–'
              );
            },
          ),
        )}
        {entries.some(choiceOf) &&
          row('choose', t('choice'), (entry) => {
            const choose = choiceOf(entry);
            return (
              choose && (
                <Button variant="quiet" disabled={action.isPending} onClick={choose}>
                  {t('choose', { number: entry.number })}
                </Button>
              )
            );
          })}
      </Table>
      <ErrorNotice error={action.error} />
      {contest.added.length > 0 && (
        <p className="text-quiet text-xs">{t('added', { files: contest.added.join(', ') })}</p>
      )}
      {entries.map(({ key, number, task: own }) => (
        <details key={key}>
          <summary className="cursor-pointer font-medium">{t('diff', { number })}</summary>
          <TaskDiff path={`/runs/${run.id}/tasks/${encodeURIComponent(key)}`} task={own} />
        </details>
      ))}
    </div>
  );
}
