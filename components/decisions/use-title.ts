import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { DecisionJson } from '../../lib/kinds/types.ts';
import { useTaskName } from '../i18n/use-names.ts';
import { SCREENS } from '../kinds/index.ts';

export const isVerbatim = ({ kind }: DecisionJson) => SCREENS.some(({ verbatim }) => verbatim?.includes(kind));

export function useDecisionTitle() {
  const taskName = useTaskName();
  const t = useTranslations('decision');
  return (decision: DecisionJson) =>
    isVerbatim(decision)
      ? withoutCodes(decision.question)
      : t(`kind.${decision.kind}` as 'kind.stuck', { task: taskName(decision.task ?? '') });
}
