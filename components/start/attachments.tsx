import { useMutation } from '@tanstack/react-query';
import { Paperclip, X } from 'lucide-react';
import type { ClipboardEvent, DragEvent } from 'react';
import { useTranslations } from 'use-intl';
import { api } from '../data/api.ts';
import { useKept } from '../data/use-kept.ts';
import { buttonClass } from '../ui/button.tsx';

/** A file is uploaded at once, and so outlasts a reload as the text does. */
export function useAttachments(form: string) {
  const [kept, keep] = useKept<string[]>(`${form}:attachments`);
  const paths = kept ?? [];
  const upload = (file: File) =>
    api<{ path: string }>(`/attachments?name=${encodeURIComponent(file.name)}`, { body: file });
  const { mutate, isPending, error } = useMutation({
    mutationFn: (files: File[]) => Promise.all(files.map(upload)),
    onSuccess: (added) => keep([...new Set([...paths, ...added.map(({ path }) => path)])]),
  });
  const add = (files: FileList | null) => files?.length && mutate([...files]);
  /** For the text box, so that files can be pasted or dropped there. */
  const handlers = {
    onPaste: ({ clipboardData }: ClipboardEvent) => add(clipboardData.files),
    onDrop(event: DragEvent) {
      if (event.dataTransfer.files.length > 0) event.preventDefault();
      add(event.dataTransfer.files);
    },
  };
  return { paths, keep, isPending, error, add, handlers };
}

export function Attachments({ paths, keep, add }: ReturnType<typeof useAttachments>) {
  const t = useTranslations('start');
  return (
    <div className="-mt-2 flex flex-wrap items-center gap-2">
      <label className={`${buttonClass('quiet')} has-focus-visible:outline-2`}>
        <Paperclip aria-hidden className="size-4" />
        {t('attach')}
        <input
          type="file"
          multiple
          className="sr-only"
          onChange={({ target }) => [add(target.files), Object.assign(target, { value: '' })]}
        />
      </label>
      {paths.map((path) => {
        const name = path.split('/').at(-1) ?? '';
        return (
          <button
            key={path}
            type="button"
            aria-label={t('detach', { name })}
            onClick={() => keep(paths.filter((other) => other !== path))}
            className="flex min-h-7 cursor-pointer items-center gap-1 rounded-full border bg-card px-2.5 text-xs hover:border-accent"
          >
            {name}
            <X aria-hidden className="size-3" />
          </button>
        );
      })}
    </div>
  );
}
