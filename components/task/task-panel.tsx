import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { rowOf } from '../../lib/core/rules/roles.ts';
import { hasEnded } from '../../lib/core/rules/state/statuses.ts';
import { isOwnKey } from '../../lib/core/rules/task.ts';
import type { EventJson, RunJson } from '../../lib/kinds/types.ts';
import type { TaskJson } from '../../lib/shared/api/run.ts';
import { Log } from '../activity/log.tsx';
import { TaskActions } from '../board/task-actions.tsx';
import { TaskStatus, TaskTitle } from '../board/task-title.tsx';
import { WaitReason } from '../board/wait-reason.tsx';
import { ContestView } from '../contest/contest-view.tsx';
import { useKept } from '../data/use-kept.ts';
import { useRunAction } from '../data/use-run.ts';
import type { Line } from '../diff/diff-view.tsx';
import { Button } from '../ui/button.tsx';
import { Drawer } from '../ui/drawer.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { Attempts } from './attempts.tsx';
import { NoteForm } from './note-form.tsx';
import { TaskDiff } from './task-diff.tsx';

interface Props {
  run: RunJson;
  task: TaskJson;
  events: EventJson[];
  onClose(): void;
  /** Adds a line to the request for a follow-up. */
  onFollowUp(text: string): void;
}

export function TaskPanel({ run, task, events, onClose, onFollowUp }: Props) {
  const t = useTranslations('task');
  const action = useRunAction();
  const [outcome, setOutcome] = useState<'sent' | 'queued' | 'added' | null>(null);
  const path = `/runs/${run.id}/tasks/${encodeURIComponent(task.key)}`;
  const [unsent, setUnsent] = useKept<string>(path);
  const mayChangeLanded =
    task.status === 'completed' && rowOf(task).followsPlan && !task.entry && run.phase === 'implementation';
  const takesNotes = run.takesNotes && !run.finishedAt && (!hasEnded(task) || mayChangeLanded);

  async function send(text: string, on?: Line) {
    setOutcome(null);
    if (takesNotes) await action.mutateAsync({ path: `${path}/note`, body: { text, on } });
    else onFollowUp(on ? `${on.file}:${on.line}: ${text}` : text);
    setOutcome(takesNotes ? (mayChangeLanded ? 'queued' : 'sent') : 'added');
  }
  const commentOn = (line: Line, close: () => void) => (
    <div className="border-y bg-sunken p-2">
      <NoteForm
        name={`${path}:${line.file}:${line.line}`}
        label={t('comment')}
        action={t(takesNotes ? 'ask' : 'addToFollowUp')}
        send={(text) => send(text, line)}
        onClose={close}
      />
    </div>
  );
  const takesComments = takesNotes || run.finishedAt;
  const views = {
    contest: () =>
      task.contest && (
        <ContestView run={run} task={task} contest={task.contest} onAsk={takesNotes ? send : undefined} />
      ),
    conversation: () => <Log label={t('conversation')} events={events} task={task.key} className="min-h-48 grow" />,
    attempts: () => <Attempts run={run.id} events={events} task={task} />,
    diff: () => <TaskDiff path={path} task={task} commentOn={takesComments ? commentOn : undefined} />,
  };
  const footer = (
    <>
      <p role="status" className="text-good text-xs empty:hidden">
        {outcome && t(outcome)}
      </p>
      {takesNotes && (
        <NoteForm name={path} label={t(mayChangeLanded ? 'comment' : 'note')} action={t('send')} send={send} />
      )}
      {!takesNotes && unsent && (
        <div className="flex items-end gap-2">
          <div className="min-w-0 grow">
            <p className="text-quiet text-xs">{t('unsent')}</p>
            <p className="select-all whitespace-pre-wrap">{unsent}</p>
          </div>
          <Button variant="quiet" onClick={() => setUnsent(null)}>
            {t('discard')}
          </Button>
        </div>
      )}
    </>
  );
  return (
    <Drawer title={<TaskTitle task={task} />} onClose={onClose} footer={(takesNotes || outcome || unsent) && footer}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-quiet">
        <TaskStatus run={run} task={task} />
        <code className="text-xs">
          {[!isOwnKey(task.key) && task.key, task.commit?.slice(0, 8), task.worker].filter(Boolean).join(' · ')}
        </code>
        {task.wait && (
          <span className="text-warn">
            <WaitReason wait={task.wait} />
          </span>
        )}
        <TaskActions run={run} task={task} isOpened onTakenOver={onClose} className="ml-auto" />
      </div>
      <Tabs
        className="-mt-2 grow"
        label={t('views')}
        tabs={([...(task.contest ? (['contest'] as const) : []), 'conversation', 'attempts', 'diff'] as const).map(
          (name) => ({
            name,
            label: t(name),
            render: views[name],
          }),
        )}
      />
    </Drawer>
  );
}
