import { useTranslations } from 'next-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { useFeatureName } from '../i18n/use-names.ts';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';
import { Proof } from './proof.tsx';

export function Evidence({ run }: { run: RunJson }) {
  const t = useTranslations('evidence');
  const featureName = useFeatureName();
  return (
    <Panel title={t('title')}>
      <Table label={t('title')} head={[t('feature'), t('title'), t('from'), t('why')]}>
        {run.tests.evidence.map(({ feature, strength, by, doubts, proof, isRefactoring, isJudgement }) => (
          <tr key={feature}>
            <td className="font-medium">{feature === 'other' ? t('other') : withoutCodes(featureName(feature))}</td>
            <td>
              <Status
                status={strength}
                label={t(isJudgement && strength === 'proved' ? 'judgedMet' : `strength.${strength}`)}
              />
            </td>
            <td>
              <code className="text-xs">{by.join(', ')}</code>
              {isJudgement && <span className="text-quiet text-xs">{t('judgement')}</span>}
              {proof && <Proof proof={proof} />}
              {isRefactoring && strength === 'proved' && <p className="text-quiet text-xs">{t('refactoring')}</p>}
            </td>
            <td className="min-w-48 text-quiet">
              {doubts
                .map(({ doubt, scenario }) => [scenario, t(`doubt.${doubt}`)].filter(Boolean).join(': '))
                .join('; ')}
            </td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}
