import { useTranslations } from 'use-intl';
import type { InWords } from '../../../lib/core/messages/index.ts';
import type { BuildTypes } from '../../../lib/kinds/build/state.ts';
import { runIdOf } from '../../data/use-run.ts';
import { useFeatureName, useWord } from '../../i18n/use-names.ts';
import { PlanView } from '../../plan/plan-view.tsx';
import type { Screens, Subject } from '../kind.ts';
import { Brief } from './brief.tsx';
import en from './en.json';
import { Gallery } from './gallery.tsx';
import ko from './ko.json';
import { StartForm } from './start-form.tsx';

function Parsed({ event: { parse } }: { event: InWords<BuildTypes['events']['parsed']> }) {
  const [t, named, featureName] = [useTranslations('activity'), useWord(), useFeatureName()];
  return t('parsed', {
    industry: named(parse.industry),
    features: parse.features.map((name) => featureName(name)).join(', '),
  });
}

const Planned = ({ event: { tasks, scenarios } }: { event: InWords<BuildTypes['events']['planned']> }) =>
  useTranslations('activity')('planned', { tasks, scenarios });

const PlanToApprove = ({ decision, onEditing }: Subject) => (
  <PlanView run={runIdOf(decision.id)} onEditing={onEditing} />
);

export const build: Screens<'build', typeof en> = {
  name: 'build',
  href: '/',
  position: 1,
  words: { en, ko },
  Start: StartForm,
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
