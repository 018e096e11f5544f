import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { ROLES } from '../../lib/core/rules/roles.ts';
import type { Usage } from '../../lib/core/rules/state/values.ts';
import { addUsage, NO_USAGE } from '../../lib/core/rules/usage.ts';
import { TaskTitle, type TaskView, tasksOf } from '../board/task-title.tsx';
import { DOLLARS } from '../i18n/formats.ts';
import { Empty } from '../ui/panel.tsx';
import { Table } from '../ui/table.tsx';

const tokensOf = ({ inputTokens, outputTokens }: Usage) => inputTokens + outputTokens;
const isSpent = ({ usage }: { usage: Usage }) => tokensOf(usage) > 0 || Boolean(usage.costUsd);

function Spending({ by, rows }: { by: 'role' | 'task'; rows: { key: string; name: ReactNode; usage: Usage }[] }) {
  const t = useTranslations('costs');
  const format = useFormatter();
  const sorted = rows
    .filter(isSpent)
    .sort((a, b) => (b.usage.costUsd ?? 0) - (a.usage.costUsd ?? 0) || tokensOf(b.usage) - tokensOf(a.usage));
  return (
    <Table
      label={t(by)}
      head={[t(by), t('input'), t('output'), t('cost')]}
      className="[&_:is(td,th):not(:first-child)]:text-right"
    >
      {sorted.map(({ key, name, usage: { inputTokens, outputTokens, costUsd } }) => (
        <tr key={key}>
          <td className="font-medium">{name}</td>
          <td>{format.number(inputTokens)}</td>
          <td>{format.number(outputTokens)}</td>
          <td>{costUsd === null ? '–' : format.number(costUsd, DOLLARS)}</td>
        </tr>
      ))}
    </Table>
  );
}

export function Costs({ run, onOpen }: TaskView) {
  const t = useTranslations();
  const tasks = tasksOf(run);
  const children = Object.entries(run.childUsage).map(([key, usage]) => ({
    ...{ key, usage },
    name: (
      <Link href={`/runs/${key}`} className="underline">
        {t('costs.child', { run: key })}
      </Link>
    ),
  }));
  if (![...tasks, ...children].some(isSpent))
    return <Empty>{t(run.agent === 'starter' ? 'costs.noModel' : 'costs.empty')}</Empty>;
  const byRole = ROLES.map((role) => ({
    key: role,
    name: t(`role.${role}`),
    usage: tasks.reduce((sum, task) => addUsage(sum, task.usageByRole[role] ?? NO_USAGE), NO_USAGE),
  }));
  const byTask = tasks.map((task) => ({
    ...task,
    name: (
      <button type="button" onClick={() => onOpen(task.key)} className="cursor-pointer text-left hover:underline">
        <TaskTitle task={task} />
      </button>
    ),
  }));
  return (
    <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-2">
      {tasks.some(isSpent) && <Spending by="role" rows={byRole} />}
      <Spending by="task" rows={[...byTask, ...children]} />
    </div>
  );
}
