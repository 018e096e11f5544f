import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { useKept } from '../data/use-kept.ts';
import { useProject } from '../data/use-project.ts';
import { useRunAction } from '../data/use-run.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/field.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice, Notice } from '../ui/notice.tsx';

function MissingFolder({ run }: { run: RunJson }) {
  const t = useTranslations('run');
  const move = useRunAction();
  const [dir, setDir] = useKept<string>(`${run.id}:dir`);
  const submit = submitting(() => {
    move.mutateAsync({ path: `/runs/${run.id}/move`, body: { dir: dir?.trim() } }).then(
      () => setDir(null),
      () => {},
    );
  });
  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-2">
      <Notice title={t('folderMissing', { dir: run.dir })}>{t('folderHint')}</Notice>
      <div className="flex items-end gap-2">
        <TextField label={t('newPlace')} required value={dir ?? ''} onChange={({ target }) => setDir(target.value)} />
        <Button type="submit" variant="primary" disabled={move.isPending}>
          {t('move')}
        </Button>
      </div>
      <ErrorNotice error={move.error} />
    </form>
  );
}

function StandingStill({ run }: { run: RunJson }) {
  const t = useTranslations('run');
  const { project } = useProject(run);
  if (project?.isMissing) return <MissingFolder run={run} />;
  return run.halt && <Notice title={t('halted')}>{withoutCodes(run.halt)}</Notice>;
}

/** What a person must mend before the run can go on, or its work be applied. */
export const Hindrance = ({ run }: { run: RunJson }) => (run.halt || run.settled) && <StandingStill run={run} />;
