import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { Output } from '../ui/output.tsx';
import { Status, type StatusName } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';

const MOST_SHOWN = 8;
const LOOKS = {
  passed: 'passed',
  failed: 'failed',
  old: 'weak',
  blind: 'missing',
  skipped: 'skipped',
} satisfies Record<string, StatusName>;

export interface CheckRow {
  command: string;
  source: string | null;
  standing: keyof typeof LOOKS;
  failures?: string[];
  remark?: string;
  output?: string;
}

export function useSourceName() {
  const t = useTranslations('checks');
  return (source: string | null = null) => (source === 'stack' || source === 'agent' ? t(source) : source);
}

export function CheckTable({ rows }: { rows: CheckRow[] }) {
  const t = useTranslations('checks');
  const sourceName = useSourceName();
  return (
    <Table label={t('title')} head={[t('command'), t('result')]}>
      {rows.map(({ command, source, standing, failures = [], remark, output }) => (
        <tr key={command}>
          <td className="text-xs wrap-anywhere">
            <code>{command}</code>
            <p className="text-quiet">{sourceName(source)}</p>
          </td>
          <td className="w-1/2">
            <Status status={LOOKS[standing]} label={t(`standing.${standing}`)} />
            {remark && <span className="ml-2 text-quiet text-xs">{remark}</span>}
            {[...new Set(failures)].slice(0, MOST_SHOWN).map((name) => (
              <code key={name} className="block text-xs wrap-anywhere">
                {withoutCodes(name)}
              </code>
            ))}
            {failures.length > MOST_SHOWN && (
              <p className="text-quiet text-xs">{t('more', { count: failures.length - MOST_SHOWN })}</p>
            )}
            {output && (
              <details open={failures.length === 0}>
                <summary className="cursor-pointer text-quiet text-xs">{t('output')}</summary>
                <Output text={output} />
              </details>
            )}
          </td>
        </tr>
      ))}
    </Table>
  );
}
