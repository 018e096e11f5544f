import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { StepJson } from '../../../lib/kinds/workflow/json.ts';
import { shown } from '../../../lib/kinds/workflow/wording.ts';
import { tasksOf } from '../../board/task-title.tsx';
import { Button, buttonClass } from '../../ui/button.tsx';
import { Drawer } from '../../ui/drawer.tsx';
import { Output } from '../../ui/output.tsx';
import { StepStatus } from './step-status.tsx';

interface Props {
  run: RunJson;
  step: StepJson;
  title: string;
  onClose(): void;
  onTask(key: string): void;
}

const Labelled = ({ label, text }: { label: string; text: string }) =>
  text && (
    <div className="grid grid-cols-1 gap-1">
      <p className="text-quiet text-xs">{label}</p>
      <Output text={text} />
    </div>
  );

export function StepPanel({ run, step, title, onClose, onTask }: Props) {
  const t = useTranslations('workflow');
  const known = tasksOf(run).map(({ key }) => key);
  return (
    <Drawer title={title} onClose={onClose}>
      <p>
        <StepStatus status={step.status} /> {withoutCodes(step.reason ?? '')}
      </p>
      <Labelled label={t(`type.${step.type}`)} text={step.text} />
      {step.items.map(({ key, item, status, output, log, tasks, run: child, discarded }) => (
        <section key={key} aria-label={key} className="grid grid-cols-1 gap-2">
          {key !== step.id && (
            <h3 className="flex items-center gap-2 border-t pt-3 font-medium">
              <span className="min-w-0 grow truncate">{withoutCodes(shown(item))}</span>
              <StepStatus status={status} />
            </h3>
          )}
          <Labelled label={t('output')} text={shown(output)} />
          {log !== output && <Labelled label={t('log')} text={log} />}
          {discarded.length > 0 && (
            <p className="text-warn">{t('discarded', { files: withoutCodes(discarded.join(', ')) })}</p>
          )}
          <p className="flex flex-wrap gap-2 empty:hidden">
            {tasks
              .filter((task) => known.includes(task))
              .map((task) => (
                <Button key={task} onClick={() => onTask(task)}>
                  {t('openTask', { task })}
                </Button>
              ))}
            {child && (
              <Link href={`/runs/${child}`} className={buttonClass('plain')}>
                {t('openRun', { run: child })}
              </Link>
            )}
          </p>
        </section>
      ))}
    </Drawer>
  );
}
