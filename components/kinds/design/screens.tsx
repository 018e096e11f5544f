import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import type { InWords } from '../../../lib/core/messages/index.ts';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { DesignTypes } from '../../../lib/kinds/design/state.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { inAddress } from '../../data/address.ts';
import { buttonClass } from '../../ui/button.tsx';
import type { Screens } from '../kind.ts';
import { DesignForm } from './design-form.tsx';
import { DesignMenu } from './design-menu.tsx';
import { DesignView } from './design-view.tsx';
import en from './en.json';
import ko from './ko.json';

function Measured({ event: { iteration, rates, problem } }: { event: InWords<DesignTypes['events']['measured']> }) {
  const t = useTranslations('activity');
  return rates ? t('measured', { number: iteration, rate: rates.pixelRate.toFixed(1) }) : withoutCodes(problem ?? '');
}

const Restored = ({ event }: { event: InWords<DesignTypes['events']['restored']> }) =>
  useTranslations('activity')('restored', { number: event.iteration });

const Offer = ({ run }: { run: RunJson }) => (
  <Link href={`/design?${new URLSearchParams({ repo: run.dir })}`} className={buttonClass('plain')}>
    {useTranslations('report')('matchDesign')}
  </Link>
);

export const design: Screens<'design', typeof en> = {
  name: 'design',
  href: '/design',
  position: 4,
  words: { en, ko },
  Start: () => <DesignForm repo={inAddress('repo')} />,
  startFillsPage: true,
  events: { measured: Measured, restored: Restored },
  dialogs: { design_menu: DesignMenu },
  isStepwise: true,
  Above: ({ run }) => run.design && <DesignView run={run} design={run.design} />,
  Offer,
};
