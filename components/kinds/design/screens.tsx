import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { RunJson } from '../../../lib/api/run.ts';
import type { InWords } from '../../../lib/messages/index.ts';
import type { Language } from '../../../lib/messages/message.ts';
import { withoutCodes } from '../../../lib/messages/terminal-codes.ts';
import type { OwnEvents } from '../../../lib/rules/events.ts';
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

function Measured({ event: { iteration, rates, problem } }: { event: InWords<OwnEvents['measured']> }) {
  const t = useTranslations('activity');
  return rates ? t('measured', { number: iteration, rate: rates.pixelRate.toFixed(1) }) : withoutCodes(problem ?? '');
}

const Restored = ({ event }: { event: InWords<OwnEvents['restored']> }) =>
  useTranslations('activity')('restored', { number: event.iteration });

const Offer = ({ run }: { run: RunJson }) => (
  <Link href={`/design?${new URLSearchParams({ repo: run.dir })}`} className={buttonClass('plain')}>
    {useTranslations('report')('matchDesign')}
  </Link>
);

export const design: Screens = {
  name: 'design',
  href: '/design',
  position: 4,
  words: { en, ko } satisfies Record<Language, typeof en>,
  events: { measured: Measured, restored: Restored },
  dialogs: { design_menu: DesignMenu },
  isStepwise: true,
  Above: ({ run }) => run.design && <DesignView run={run} design={run.design} />,
  headline: ({ result }) => (result === 'SUCCESS' ? 'designDone' : result === 'FAILED' && 'designFailed'),
  Offer,
};
