import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button.tsx';

interface Props {
  title: ReactNode;
  onClose(): void;
  children: ReactNode;
  footer?: ReactNode;
}

/** A panel at the side of the page, and the whole of a phone's screen. Escape or a click beside it closes it. */
export function Drawer({ title, onClose, children, footer }: Props) {
  const t = useTranslations('shell');
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      closedby="any"
      onClose={(event) => event.target === event.currentTarget && onClose()}
      className="ml-auto h-dvh max-h-none w-[min(52rem,100vw)] max-w-none flex-col border-l bg-page text-ink shadow-xl backdrop:bg-black/30 open:flex"
    >
      <div className="flex items-start gap-3 border-b bg-card px-4 py-2.5">
        <h2 id={titleId} className="min-w-0 grow py-1 font-semibold text-base">
          {title}
        </h2>
        <Button variant="quiet" aria-label={t('close')} onClick={() => dialog.current?.close()}>
          <X aria-hidden className="size-4" />
        </Button>
      </div>
      <div className="flex min-h-0 grow flex-col gap-4 overflow-y-auto p-4">{children}</div>
      {footer && <div className="grid grid-cols-1 gap-1.5 border-t bg-card px-4 py-3">{footer}</div>}
    </dialog>
  );
}
