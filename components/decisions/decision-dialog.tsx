import { useTranslations } from 'next-intl';
import { useState } from 'react';
import type { DecisionJson } from '../../lib/engine/run-json.ts';
import type { Choices } from '../../lib/rules/milestone.ts';
import { useRunAction } from '../data/use-run.ts';
import { DesignMenu } from '../design/design-menu.tsx';
import { UpcomingPhase } from '../milestone/upcoming-phase.tsx';
import { fieldClass } from '../ui/button.tsx';
import { Choice, Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { ErrorNotice } from '../ui/notice.tsx';

export interface Asking {
  decision: DecisionJson;
  onClose(): void;
}

export const DecisionDialog = (props: Asking) =>
  props.decision.kind === 'design_menu' ? <DesignMenu {...props} /> : <Question {...props} />;

function Question({ decision, onClose }: Asking) {
  const t = useTranslations('decision');
  const [note, setNote] = useState('');
  const [choices, setChoices] = useState<Choices>();
  const action = useRunAction();
  const isPhase = decision.kind === 'confirm_phase';
  const choose = (option: string | undefined) => {
    if (!option || action.isPending) return;
    action.mutate({ path: `/decisions/${decision.id}`, body: { option, note, ...(option !== 'cancel' && choices) } });
  };
  // Options and evidence that the catalogue does not know keep the server's words.
  const known = (key: string, fallback: string) => (t.has(key as 'note') ? t(key as 'note') : fallback);

  return (
    <Dialog
      title={t(`kind.${decision.kind}`, { task: decision.task ?? '' })}
      hint={t('keys')}
      onKey={({ key }) => choose(decision.options[Number(key) - 1]?.key)}
      onClose={onClose}
    >
      {isPhase && <UpcomingPhase decision={decision.id} choices={choices} onChange={setChoices} />}
      {(isPhase ? [] : decision.evidence).map(({ label, text }, index) => (
        <details key={label} open={index === 0}>
          <summary className="cursor-pointer font-medium">{known(`evidence.${label}`, label)}</summary>
          <pre className="mt-1 max-h-56 overflow-y-auto whitespace-pre-wrap rounded-md bg-sunken p-3 text-xs">
            {text}
          </pre>
        </details>
      ))}
      <Field label={t('note')}>
        <textarea rows={2} value={note} onChange={(event) => setNote(event.target.value)} className={fieldClass} />
      </Field>
      <ol className="grid gap-1.5">
        {decision.options.map(({ key, label }, index) => (
          <Choice key={key} shortcut={String(index + 1)} disabled={action.isPending} onChoose={() => choose(key)}>
            {key.startsWith('agent:')
              ? t('withAgent', { agent: key.slice('agent:'.length) })
              : known(`option.${key}`, label)}
          </Choice>
        ))}
      </ol>
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
