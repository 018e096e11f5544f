import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { RunJson } from '../../../lib/api/run.ts';
import type { OwnEvents } from '../../../lib/rules/events.ts';
import type { Language } from '../../../lib/rules/settings.ts';
import { useSay } from '../../i18n/use-say.ts';
import { buttonClass } from '../../ui/button.tsx';
import type { Screens } from '../kind.ts';
import { DesignMenu } from './design-menu.tsx';
import { DesignView } from './design-view.tsx';
import en from './en.json';
import ko from './ko.json';

declare module '../kind.ts' {
  interface OwnWords {
    design: typeof en;
  }
}

function Measured({ event: { iteration, rates, problem } }: { event: OwnEvents['measured'] }) {
  const [t, say] = [useTranslations('activity'), useSay()];
  return rates ? t('measured', { number: iteration, rate: rates.pixelRate.toFixed(1) }) : say(problem ?? '');
}

const Restored = ({ event }: { event: OwnEvents['restored'] }) =>
  useTranslations('activity')('restored', { number: event.iteration });

const Offer = ({ run }: { run: RunJson }) => (
  <Link href={`/design?${new URLSearchParams({ repo: run.dir })}`} className={buttonClass('plain')}>
    {useTranslations('report')('matchDesign')}
  </Link>
);

export const design: Screens = {
  name: 'design',
  href: '/design',
  position: 3,
  words: { en, ko } satisfies Record<Language, typeof en>,
  events: { measured: Measured, restored: Restored },
  dialogs: { design_menu: DesignMenu },
  isStepwise: true,
  Above: ({ run }) => run.design && <DesignView run={run} design={run.design} />,
  headlines: { SUCCESS: 'designDone', FAILED: 'designFailed' },
  Offer,
};
