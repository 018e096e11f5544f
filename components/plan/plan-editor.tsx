import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { PlanJson } from '../../lib/shared/api/plan.ts';
import { api } from '../data/api.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Check } from '../ui/check.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

export interface Edit {
  path: string;
  /** Null removes the task. */
  text: string | null;
  commit: string | null;
  scenarios?: string[];
}

interface Props {
  run: string;
  title: string;
  plan: PlanJson;
  edit: Edit;
  onChange(edit: Edit | null): void;
}

/** The new text of one file of the plan, or the removal of a task with its scenarios. */
export function PlanEditor({ run, title, plan, edit, onChange }: Props) {
  const t = useTranslations('plan');
  const queries = useQueryClient();
  const save = useMutation({
    mutationFn: () => api<PlanJson>(`/runs/${run}/plan`, { body: edit }),
    onSuccess: (saved) => [queries.setQueryData(['plan', run], saved), onChange(null)],
  });
  const { text, scenarios = [] } = edit;
  const toggle = (id: string) =>
    onChange({
      ...edit,
      scenarios: scenarios.includes(id) ? scenarios.filter((one) => one !== id) : [...scenarios, id],
    });
  return (
    <form className="grid grid-cols-1 gap-2 px-3 pb-3" onSubmit={submitting(() => save.mutate())}>
      {text !== null && (
        <textarea
          aria-label={title}
          // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that had the focus.
          autoFocus
          rows={14}
          value={text}
          onChange={(event) => onChange({ ...edit, text: event.target.value })}
          className={`${fieldClass} font-mono text-xs`}
        />
      )}
      {text === null && plan.scenarios.length > 0 && (
        <fieldset className="grid min-w-0 gap-1">
          <legend className="mb-1 text-quiet">{t('scenariosToo')}</legend>
          {plan.scenarios.map(({ id, title: name }) => (
            <Check key={id} checked={scenarios.includes(id)} onChange={() => toggle(id)}>
              {id} {withoutCodes(name)}
            </Check>
          ))}
        </fieldset>
      )}
      <ErrorNotice error={save.error} />
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="primary" disabled={save.isPending}>
          {t(text === null ? 'remove' : 'save')}
        </Button>
        <Button variant="quiet" autoFocus={text === null} onClick={() => onChange(null)}>
          {t(text === null ? 'keep' : 'discard')}
        </Button>
      </div>
    </form>
  );
}
