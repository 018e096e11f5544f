import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import { runIdOf, useRunOf } from '../../data/use-run.ts';
import type { Asking } from '../../decisions/decision-dialog.tsx';
import { DecisionSubject } from '../../decisions/decision-subject.tsx';
import { useAnswer } from '../../decisions/use-answer.ts';
import { fieldClass } from '../../ui/button.tsx';
import { Choice, Dialog } from '../../ui/dialog.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { SideBySide } from './pictures.tsx';
import { RateBars } from './rate-bars.tsx';

const KEYS = ['1', '2', '3', 'Y', 'S'] as const;

/** The menu has five choices whatever the rates are, with none recommended or focused. */
export function DesignMenu({ decision, onClose }: Asking) {
  const t = useTranslations();
  const run = useRunOf(decision.id);
  const { note, setNote, readied, isOff, choose, press, error } = useAnswer(
    decision,
    false,
    `${runIdOf(decision.id)}:menu`,
  );
  const iteration = run?.design?.iterations[run.design.current];
  const failure = decision.evidence.some(({ label }) => label === 'error') && run?.tasks.at(-1)?.reason;
  return (
    <Dialog
      title={t('decision.kind.design_menu')}
      hint={t('design.keys')}
      // With a Korean keyboard layout, the Y key types ㅛ.
      onKey={({ key, code }) =>
        press(
          key,
          KEYS.find((one) => one === key.toUpperCase() || (!/^[a-z]$/i.test(key) && code === `Key${one}`)),
        )
      }
      onClose={onClose}
    >
      <DecisionSubject decision={decision} />
      {failure && <Notice title={t('design.stepFailed')}>{withoutCodes(failure)}</Notice>}
      {iteration?.problem && (
        <Notice title={t('design.notMeasured')}>{withoutCodes(iteration.problem.slice(0, 600))}</Notice>
      )}
      {run && iteration?.artifacts && <SideBySide run={run.id} artifacts={iteration.artifacts} isSmall />}
      {iteration?.rates && <RateBars rates={iteration.rates} />}
      <ol className="grid gap-1.5">
        {KEYS.map((key) => {
          const step = run?.design?.steps.find((one) => String(one.step) === key);
          return (
            <Choice
              key={key}
              shortcut={key}
              disabled={isOff(key)}
              isReadied={readied === key}
              onChoose={() => choose(key)}
            >
              <span className="grow">
                <span data-option>{t(`design.option.${key}`)}</span>
                {step?.disabled && <span className="block text-xs">{t(`design.disabled.${step.disabled}`)}</span>}
              </span>
              {step && (
                <span
                  data-count
                  className="shrink-0 text-quiet text-xs"
                >{`${step.count} / ${run?.design?.maxIterations}`}</span>
              )}
            </Choice>
          );
        })}
      </ol>
      <textarea
        rows={1}
        value={note}
        aria-label={t('decision.note')}
        placeholder={t('decision.note')}
        onChange={(event) => setNote(event.target.value)}
        className={fieldClass}
      />
      <ErrorNotice error={error} />
    </Dialog>
  );
}
