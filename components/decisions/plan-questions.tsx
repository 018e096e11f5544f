import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { DecisionJson } from '../../lib/kinds/types.ts';
import { useKept } from '../data/use-kept.ts';
import { runIdOf, useRunAction, useRunOf } from '../data/use-run.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Check } from '../ui/check.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';
import type { Asking } from './decision-dialog.tsx';
import { DecisionSubject } from './decision-subject.tsx';

type Answer = { option: string; note: string };

const isQuestion = ({ kind }: DecisionJson) => kind === 'plan_question';

/** The first of a run's questions stands for them all. */
export const oneForEachDialog = <T extends DecisionJson>(open: T[]) =>
  open.filter(
    (one) =>
      !isQuestion(one) || one === open.find((other) => isQuestion(other) && runIdOf(other.id) === runIdOf(one.id)),
  );

/** All of a planner's open questions, as one form. */
export function PlanQuestions({ decision, onClose }: Asking) {
  const t = useTranslations('decision');
  const [kept, keep] = useKept<Record<string, Answer>>(`${runIdOf(decision.id)}:answers`);
  const [run, action] = [useRunOf(decision.id), useRunAction()];
  const questions = (action.data ?? run)?.decisions.filter((one) => isQuestion(one) && one.status === 'open') ?? [];
  const answerTo = ({ id, default: usual }: DecisionJson) => kept?.[id] ?? { option: usual ?? '', note: '' };
  const isOwn = (one: DecisionJson) =>
    one.options.some(({ key, needsNote }) => needsNote && key === answerTo(one).option);

  async function answerAll() {
    // The dialog closes with the first question, so that is answered last.
    for (const one of questions.toReversed()) {
      const { option, note } = answerTo(one);
      await action.mutateAsync({ path: `/decisions/${one.id}`, body: { option, note: isOwn(one) ? note : '' } });
    }
    keep(null);
  }

  return (
    <Dialog title={t('kind.plan_question')} hint={t('questions.hint')} onKey={() => false} onClose={onClose}>
      <DecisionSubject decision={decision} />
      <form onSubmit={submitting(() => answerAll().catch(() => {}))} className="grid grid-cols-1 gap-4">
        {questions.map((one) => {
          const [question, answer] = [withoutCodes(one.question), answerTo(one)];
          const change = (part: Partial<Answer>) => keep({ ...kept, [one.id]: { ...answer, ...part } });
          return (
            <fieldset key={one.id} className="grid min-w-0 gap-1">
              <legend className="mb-1 font-medium">{question}</legend>
              {one.options.map(({ key, label, needsNote }) => (
                <Check
                  key={key}
                  type="radio"
                  name={one.id}
                  checked={answer.option === key}
                  onChange={() => change({ option: key })}
                >
                  <span>
                    {needsNote ? t('questions.own') : withoutCodes(label)}
                    {key === one.default && <span className="text-quiet"> · {t('questions.default')}</span>}
                  </span>
                </Check>
              ))}
              {isOwn(one) && (
                <textarea
                  required
                  rows={2}
                  aria-label={t('questions.ownAnswer', { question })}
                  value={answer.note}
                  onChange={({ target }) => change({ note: target.value })}
                  className={fieldClass}
                />
              )}
            </fieldset>
          );
        })}
        <ErrorNotice error={action.error} />
        <div>
          <Button type="submit" variant="primary" disabled={action.isPending || questions.length === 0}>
            {t('questions.send')}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
