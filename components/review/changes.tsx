import type { KeyboardEvent } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { MARKS } from '../../lib/core/rules/state/proof-details.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ChangedFileJson, ChangesJson } from '../../lib/shared/api/review.ts';
import { useKept } from '../data/use-kept.ts';
import { Check } from '../ui/check.tsx';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { ChangedFile } from './changed-file.tsx';
import { MarkSign } from './marks.tsx';
import type { Jump } from './use-changes.ts';

/** By the key's place, so that they work with a Korean keyboard too. */
function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
  const { code, target, currentTarget, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || !(target instanceof HTMLElement) || target instanceof HTMLTextAreaElement) return;
  const [files, own] = [[...currentTarget.querySelectorAll('[data-file]')], target.closest('[data-file]')];
  const step = { KeyJ: 1, KeyK: -1, KeyR: 0 }[code];
  if (step === undefined) return;
  const file = files[own ? files.indexOf(own) + step : 0];
  file?.querySelector('button')?.focus();
  if (step === 0) own?.querySelector('input')?.click();
  else file?.scrollIntoView({ block: 'start' });
}

function Legend({ files }: { files: ChangedFileJson[] }) {
  const t = useTranslations('review');
  const marks = files.flatMap((file) => file.marks);
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1">
      {MARKS.map((mark) => [mark, marks.filter((one) => one.mark === mark).length] as const).map(
        ([mark, count]) =>
          count > 0 && (
            <li key={mark}>
              <MarkSign mark={mark} /> {t(`mark.${mark}`)} <span className="text-quiet">{t('lines', { count })}</span>
            </li>
          ),
      )}
    </ul>
  );
}

interface Props {
  run: RunJson;
  changes: ChangesJson;
  onlyNew: boolean;
  onOnlyNew(onlyNew: boolean): void;
  jump: Jump | null;
}

/** The whole diff. A file stays read, in follow-ups too, until it changes. */
export function Changes({ run, changes, onlyNew, onOnlyNew, jump }: Props) {
  const t = useTranslations('review');
  const { files, earlier, base } = changes;
  const [read, setRead] = useKept<Record<string, string>>(`${earlier[0]?.id ?? run.id}:read`, 'lasting');
  const isRead = ({ path, version }: ChangedFileJson) => read?.[path] === version;
  const progress = t('progress', { read: files.filter(isRead).length, count: files.length });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the buttons and fields inside.
    <div onKeyDown={onKeyDown}>
      <Panel title={t('changes')} aside={<span className="text-quiet">{progress}</span>}>
        <div className="mb-3 grid grid-cols-1 gap-2">
          {earlier.length > 0 && (
            <>
              <Check checked={onlyNew} onChange={({ target }) => onOnlyNew(target.checked)}>
                {t('onlyNew')}
              </Check>
              {!onlyNew &&
                earlier.map(({ id, description, result }) => (
                  <p key={id} className="flex gap-2">
                    <span className="shrink-0 text-quiet">{t('includes')}</span>
                    <Status status={result ?? 'cancelled'} />
                    <Link href={`/runs/${id}`} className="truncate text-accent underline">
                      {withoutCodes(description.slice(0, 200))}
                    </Link>
                  </p>
                ))}
            </>
          )}
          <Legend files={files} />
          <p className="text-quiet text-xs">
            {t(run.canFollowUp ? 'howToComment' : 'howToRead')} <span className="max-sm:hidden">{t('keys')}</span>
          </p>
        </div>
        <div className="grid grid-cols-1 gap-3">
          {files.map((file) => (
            <ChangedFile
              key={`${base} ${file.path}`}
              {...{ file, changes, onlyNew }}
              run={run.id}
              canComment={run.canFollowUp}
              jump={jump?.file === file.path ? jump : null}
              isRead={isRead(file)}
              onRead={(isNowRead) => setRead({ ...read, [file.path]: isNowRead ? file.version : '' })}
            />
          ))}
        </div>
      </Panel>
    </div>
  );
}
