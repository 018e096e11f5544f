import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import type { FleetJson } from '../../lib/service/fleet/overview.ts';
import { TaskName } from '../i18n/use-names.ts';
import { Elapsed } from '../ui/elapsed.tsx';
import { Empty, Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';

const NAMED_KINDS = ['check', 'try_tests', 'land', 'survey', 'test', 'measure'] as const;

export function Queue({ fleet: { jobs, running, waiting } }: { fleet: FleetJson }) {
  const t = useTranslations();
  const head = (['run', 'task', 'job', 'state', 'time'] as const).map((name) => t(`fleet.head.${name}`));
  const counts = <span className="text-quiet">{t('fleet.counts', { running, waiting })}</span>;
  return (
    <Panel title={t('fleet.queue')} aside={counts}>
      {jobs.length === 0 ? (
        <Empty>{t('fleet.idle')}</Empty>
      ) : (
        <Table label={t('fleet.queue')} head={head} className="whitespace-nowrap">
          {jobs.map(({ id, run, title, kind, task, agent, worker, waitsFor, since }) => (
            <tr key={id}>
              <td>
                <Link href={`/runs/${run}`} className="block max-w-72 truncate text-accent hover:underline">
                  {title}
                </Link>
              </td>
              <td>{task && <TaskName task={task} />}</td>
              <td>
                {agent
                  ? t(`agent.${agent}.name`)
                  : t(`fleet.kind.${NAMED_KINDS.find((name) => name === kind) ?? 'other'}`)}
              </td>
              <td>
                {worker ? (
                  <Status status="running" label={t('fleet.on', { worker })} />
                ) : (
                  <Status
                    status={waitsFor ? 'blocked' : 'queued'}
                    label={t(`fleet.waitsFor.${waitsFor ?? 'nothing'}`)}
                  />
                )}
              </td>
              <td className="tabular-nums">
                <Elapsed from={since} to={null} />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  );
}
