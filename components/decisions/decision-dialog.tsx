import { useTranslations } from 'next-intl';
import { type KeyboardEvent, useEffect, useId, useRef, useState } from 'react';
import type { DecisionJson } from '../../lib/engine/run-json.ts';
import type { Choices } from '../../lib/rules/milestone.ts';
import { useRunAction } from '../data/use-run.ts';
import { UpcomingPhase } from '../milestone/upcoming-phase.tsx';
import { Button, fieldClass } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';

export function DecisionDialog({ decision, onClose }: { decision: DecisionJson; onClose(): void }) {
  const t = useTranslations('decision');
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [note, setNote] = useState('');
  const action = useRunAction();
  const [choices, setChoices] = useState<Choices>();
  const isPhase = decision.kind === 'confirm_phase';
  const choose = (option: string) =>
    action.mutate({ path: `/decisions/${decision.id}`, body: { option, note, ...(option !== 'cancel' && choices) } });
  // Options and evidence that the catalogue does not know keep the server's words.
  const known = (key: string, fallback: string) => (t.has(key as 'note') ? t(key as 'note') : fallback);

  useEffect(() => {
    dialog.current?.showModal();
    // Not on an option: a dialog that opens by itself must not take a stray Enter for an answer.
    dialog.current?.focus();
  }, []);

  function chooseByNumber({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent) {
    const option = decision.options[Number(key) - 1];
    const meant = !(target instanceof HTMLTextAreaElement || ctrlKey || metaKey || altKey || repeat);
    if (option && meant && !action.isPending) choose(option.key);
  }

  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      aria-labelledby={titleId}
      onClose={onClose}
      onKeyDown={chooseByNumber}
      className="m-auto max-h-[94dvh] w-[min(44rem,94vw)] max-w-none rounded-xl border bg-card p-5 text-ink shadow-xl outline-none backdrop:bg-black/50"
    >
      <div className="grid grid-cols-1 gap-3">
        <h2 id={titleId} className="font-semibold text-lg">
          {t(`kind.${decision.kind}`, { task: decision.task ?? '' })}
        </h2>
        {isPhase && <UpcomingPhase decision={decision.id} choices={choices} onChange={setChoices} />}
        {(isPhase ? [] : decision.evidence).map(({ label, text }, index) => (
          <details key={label} open={index === 0}>
            <summary className="cursor-pointer font-medium">{known(`evidence.${label}`, label)}</summary>
            <pre className="mt-1 max-h-56 overflow-y-auto whitespace-pre-wrap rounded-md bg-sunken p-3 text-xs">
              {text}
            </pre>
          </details>
        ))}
        <label className="grid gap-1">
          <span className="font-medium">{t('note')}</span>
          <textarea rows={2} value={note} onChange={(event) => setNote(event.target.value)} className={fieldClass} />
        </label>
        <ol className="grid gap-1.5">
          {decision.options.map(({ key, label }, index) => (
            <li key={key}>
              <button
                type="button"
                disabled={action.isPending}
                onClick={() => choose(key)}
                className="flex w-full cursor-pointer items-center gap-3 rounded-md border px-3 py-2 text-left hover:border-accent disabled:opacity-50"
              >
                <kbd className="rounded border bg-sunken px-1.5 text-xs">{index + 1}</kbd>
                {key.startsWith('agent:')
                  ? t('withAgent', { agent: key.slice('agent:'.length) })
                  : known(`option.${key}`, label)}
              </button>
            </li>
          ))}
        </ol>
        <ErrorNotice error={action.error} />
        <div className="flex items-center justify-between gap-3 text-quiet">
          <span className="text-xs">{t('keys')}</span>
          <Button variant="quiet" onClick={() => dialog.current?.close()}>
            {t('later')}
          </Button>
        </div>
      </div>
    </dialog>
  );
}
