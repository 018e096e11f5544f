import { MessageSquarePlus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { type ChangeData, type FileData, getChangeKey } from 'react-diff-view';
import { useTranslations } from 'use-intl';
import { DiffLines, filesIn, numberOf, signOf } from './diff-lines.tsx';

/** A longer file is shown on request. */
const OPEN_UP_TO = 400;

export interface Line {
  file: string;
  line: number;
  code: string;
}

export interface Props {
  diff: string;
  /** With this, each line has a button that opens what it returns. */
  commentOn?(line: Line, close: () => void): ReactNode;
}

function File({ file, commentOn }: { file: FileData } & Pick<Props, 'commentOn'>) {
  const t = useTranslations('diff');
  // Git ends a name that has a space in it with a tab.
  const path = (file.type === 'delete' ? file.oldPath : file.newPath).trimEnd();
  const changes = file.hunks.flatMap((hunk) => hunk.changes);
  const [isOpen, setOpen] = useState(changes.length <= OPEN_UP_TO);
  const [chosen, choose] = useState<ChangeData | null>(null);
  const count = (type: string) => changes.filter((change) => change.type === type).length;
  const form = chosen && commentOn?.({ file: path, line: numberOf(chosen), code: chosen.content }, () => choose(null));
  return (
    <details
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      className="overflow-hidden rounded-md border bg-card text-xs"
    >
      <summary className="-outline-offset-2 cursor-pointer bg-sunken px-2.5 py-1.5">
        <code className="font-medium">{path}</code> <span className="ml-2 text-good">+{count('insert')}</span>{' '}
        <span className="text-bad">−{count('delete')}</span>
      </summary>
      {isOpen && changes.length === 0 && <p className="px-2.5 py-1.5 text-quiet">{t('noText')}</p>}
      {isOpen && changes.length > 0 && (
        <DiffLines
          path={path}
          file={file}
          widgets={chosen ? { [getChangeKey(chosen)]: form } : {}}
          renderGutter={({ change, side }) =>
            side === 'old' ? (
              numberOf(change)
            ) : (
              <span className="flex items-center justify-between">
                {commentOn && (
                  <button
                    type="button"
                    aria-label={t(change.type === 'delete' ? 'commentOnOld' : 'commentOn', {
                      line: numberOf(change),
                      file: path,
                    })}
                    onClick={() => choose(change)}
                    className="diff-comment cursor-pointer text-accent"
                  >
                    <MessageSquarePlus aria-hidden className="size-3.5" />
                  </button>
                )}
                <span className="ml-auto">{signOf(change)}</span>
              </span>
            )
          }
        />
      )}
    </details>
  );
}

export function DiffView({ diff, commentOn }: Props) {
  const files = useMemo(() => filesIn(diff), [diff]);
  return (
    <div className="grid grid-cols-1 gap-2">
      {files.map((file) => (
        <File key={`${file.oldPath} ${file.newPath} ${file.newRevision}`} file={file} commentOn={commentOn} />
      ))}
    </div>
  );
}
