import { Fragment } from 'react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { useFeatureName } from '../i18n/use-names.ts';
import { Panel } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';
import { ClaimTests, Remarks } from './proof.tsx';

export function Evidence({ run }: { run: RunJson }) {
  const t = useTranslations('evidence');
  const featureName = useFeatureName();
  return (
    <Panel title={t('title')}>
      <Table label={t('title')} head={[t('feature'), t('title'), t('from'), t('why')]}>
        {run.tests.evidence.map(({ feature, task, by, doubts, isJudgement, ...row }) => (
          <Fragment key={`${task} ${feature}`}>
            <tr>
              <td className="font-medium">{feature === 'other' ? t('other') : withoutCodes(featureName(feature))}</td>
              <td>
                <Status
                  status={row.strength}
                  label={t(isJudgement && row.strength === 'proved' ? 'judgedMet' : `strength.${row.strength}`)}
                />
              </td>
              <td className="min-w-48">
                {isJudgement ? (
                  <span className="text-quiet text-xs">{t('judgement')}</span>
                ) : (
                  <code className="text-xs">{by.join(', ')}</code>
                )}
                <ClaimTests row={row} />
              </td>
              <td className="min-w-48 text-quiet">
                {doubts
                  .map(({ doubt, scenario }) => [scenario, t(`doubt.${doubt}`)].filter(Boolean).join(': '))
                  .join('; ')}
              </td>
            </tr>
            {row.proof && (
              <tr>
                <td colSpan={4}>
                  <Remarks proof={row.proof} isProved={row.strength === 'proved'} />
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </Table>
    </Panel>
  );
}
