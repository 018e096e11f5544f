import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { CheckReport } from '../../lib/shared/api/checks.ts';
import { Status } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';

export function EnvironmentTable({ parts }: { parts: CheckReport['environment'] }) {
  const t = useTranslations('checks');
  return (
    <Table label={t('environment')} head={[t('environment'), t('partAndSource')]}>
      {parts.map(({ kind, text, source, ok }) => (
        <tr key={`${kind} ${text}`}>
          <td className="w-px whitespace-nowrap">
            {ok ? t(`part.${kind}`) : <Status status="weak" label={t(`part.${kind}`)} />}
          </td>
          <td className="text-xs wrap-anywhere">
            {kind === 'sandbox' ? text : <code>{withoutCodes(text)}</code>}
            <p className="text-quiet">{withoutCodes(source)}</p>
          </td>
        </tr>
      ))}
    </Table>
  );
}
