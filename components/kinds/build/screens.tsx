import { useTranslations } from 'next-intl';
import type { InWords } from '../../../lib/messages/index.ts';
import type { Language } from '../../../lib/messages/message.ts';
import type { OwnEvents } from '../../../lib/rules/events.ts';
import { runIdOf } from '../../data/use-run.ts';
import { useFeatureName, useWord } from '../../i18n/use-names.ts';
import { PlanView } from '../../plan/plan-view.tsx';
import type { Screens, Subject } from '../kind.ts';
import { Brief } from './brief.tsx';
import en from './en.json';
import { Gallery } from './gallery.tsx';
import ko from './ko.json';

declare module '../kind.ts' {
  interface OwnWords {
    build: typeof en;
  }
}

function Parsed({ event: { parse } }: { event: InWords<OwnEvents['parsed']> }) {
  const [t, named, featureName] = [useTranslations('activity'), useWord(), useFeatureName()];
  return t('parsed', {
    industry: named(parse.industry),
    features: parse.features.map((name) => featureName(name)).join(', '),
  });
}

const Planned = ({ event: { tasks, scenarios } }: { event: InWords<OwnEvents['planned']> }) =>
  useTranslations('activity')('planned', { tasks, scenarios });

const PlanToApprove = ({ decision, onEditing }: Subject) => (
  <PlanView run={runIdOf(decision.id)} onEditing={onEditing} />
);

export const build: Screens = {
  name: 'build',
  href: '/',
  position: 1,
  words: { en, ko } satisfies Record<Language, typeof en>,
  events: { parsed: Parsed, planned: Planned },
  subjects: { approve_plan: PlanToApprove },
  Below: ({ run }) => (
    <>
      <Gallery run={run} />
      <Brief run={run} />
    </>
  ),
  left: ({ visit }) => visit?.remarks ?? [],
};
