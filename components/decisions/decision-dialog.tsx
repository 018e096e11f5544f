import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { DecisionJson } from '../../lib/kinds/types.ts';
import { Refusals } from '../checks/refusals.tsx';
import { useRunOf } from '../data/use-run.ts';
import { fromAllKinds, SCREENS } from '../kinds/index.ts';
import { Markdown } from '../plan/markdown.tsx';
import { fieldClass } from '../ui/button.tsx';
import { Choice, Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';
import { Output } from '../ui/output.tsx';
import { DecisionSubject } from './decision-subject.tsx';
import { PlanQuestions } from './plan-questions.tsx';
import { useAnswer } from './use-answer.ts';
import { isVerbatim, useDecisionTitle } from './use-title.ts';

export interface Asking {
  decision: DecisionJson;
  onClose(): void;
}

export function DecisionDialog(props: Asking) {
  const Shown = { plan_question: PlanQuestions, ...fromAllKinds('dialogs') }[props.decision.kind] ?? Question;
  return <Shown {...props} />;
}

function Question({ decision, onClose }: Asking) {
  const [t, titleOf] = [useTranslations('decision'), useDecisionTitle()];
  const [isEditing, setEditing] = useState(false);
  const run = useRunOf(decision.id);
  const isAboutFailure = decision.evidence.some(({ label }) => label === 'error');
  const About = fromAllKinds('subjects')[decision.kind];
  const isMarkdown = SCREENS.some(({ documents }) => documents?.includes(decision.kind));
  const answering = useAnswer(decision, isEditing);
  const { note, setNote, noteField, lacksNote, choices, setChoices, readied, isOff, choose, press, error } = answering;
  // Options and evidence that the catalogue does not know keep the server's words.
  const known = (key: string, fallback: string) => (t.has(key as 'note') ? t(key as 'note') : fallback);

  return (
    <Dialog
      title={titleOf(decision)}
      hint={t('keys')}
      onKey={({ key }) => press(key, decision.options[Number(key) - 1]?.key)}
      onClose={onClose}
    >
      <DecisionSubject decision={decision} />
      {About && <About decision={decision} choices={choices} onChoices={setChoices} onEditing={setEditing} />}
      {(About ? [] : decision.evidence).map(({ label, text }, index) => (
        <details key={label} open={index === 0}>
          <summary className="cursor-pointer font-medium">{known(`evidence.${label}`, label)}</summary>
          <div className="mt-1 [&>pre]:max-h-56">
            {isMarkdown ? (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
              <div tabIndex={0} className="max-h-72 overflow-y-auto rounded-lg border px-3 py-2">
                <Markdown text={text} />
              </div>
            ) : (
              <Output text={text} />
            )}
          </div>
        </details>
      ))}
      {run && isAboutFailure && <Refusals dir={run.dir} refused={run.refused} />}
      {decision.takesNote && (
        <Field label={t('note')}>
          <textarea
            ref={noteField}
            rows={2}
            value={note}
            onChange={(event) => setNote(event.target.value)}
            className={fieldClass}
          />
        </Field>
      )}
      {lacksNote && <Notice title={t('needsNote')} />}
      <ol className="grid gap-1.5">
        {decision.options.map(({ key, label }, index) => (
          <Choice
            key={key}
            shortcut={String(index + 1)}
            disabled={isOff(key)}
            isReadied={readied === key}
            onChoose={() => choose(key)}
          >
            {isVerbatim(decision)
              ? label
              : key.startsWith('agent:')
                ? t('withAgent', { agent: key.slice('agent:'.length) })
                : known(`option.${key}`, label)}
          </Choice>
        ))}
      </ol>
      <ErrorNotice error={error} />
    </Dialog>
  );
}
