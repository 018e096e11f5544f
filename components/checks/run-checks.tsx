import { useTranslations } from 'use-intl';
import type { RunJson } from '../../lib/kinds/types.ts';
import { Panel } from '../ui/panel.tsx';
import { CheckTable } from './check-table.tsx';

export const RunChecks = ({ run }: { run: RunJson }) => (
  <Panel title={useTranslations('checks')('title')}>
    <CheckTable rows={run.checks} />
  </Panel>
);
