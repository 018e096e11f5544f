import { useTranslations } from 'use-intl';
import type { InWords } from '../../../lib/core/messages/index.ts';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { MilestoneTypes } from '../../../lib/kinds/milestone/state.ts';
import { inAddress } from '../../data/address.ts';
import type { Screens, Subject } from '../kind.ts';
import { BegunPhases } from './begun-phases.tsx';
import en from './en.json';
import { ForPeople } from './for-people.tsx';
import ko from './ko.json';
import { MilestonePage } from './milestone-page.tsx';
import { NextPhase } from './next-phase.tsx';
import { UpcomingPhase } from './upcoming-phase.tsx';

const PhaseBegun = ({ event: { phase, tasks, layers } }: { event: InWords<MilestoneTypes['events']['round']> }) =>
  useTranslations('activity')('round', { phase, tasks, layers });

function Ticked({ event: { conflicts, next } }: { event: InWords<MilestoneTypes['events']['ticked']> }) {
  const t = useTranslations('milestone');
  return [...conflicts.map(withoutCodes), next ? t('next', { phase: next }) : t('complete')].join(' ');
}

const PhaseToConfirm = ({ decision, choices, onChoices }: Subject) => (
  <UpcomingPhase decision={decision.id} choices={choices} onChange={onChoices} />
);

export const milestone: Screens<'milestone', typeof en> = {
  name: 'milestone',
  href: '/milestone',
  position: 3,
  words: { en, ko },
  Start: () => <MilestonePage first={{ repo: inAddress('repo'), file: inAddress('file') }} />,
  startFillsPage: true,
  events: { round: PhaseBegun, ticked: Ticked },
  subjects: { confirm_phase: PhaseToConfirm },
  verbatim: ['give_to_agents'],
  documents: ['approve_drafts'],
  Below: ({ run }) => run.milestone && <BegunPhases milestone={run.milestone} />,
  InOutcome: ({ run }) =>
    run.milestone && (
      <>
        <ForPeople items={run.milestone.rounds.flatMap(({ forPeople }) => forPeople)} />
        <NextPhase run={run} milestone={run.milestone} />
      </>
    ),
  left: (run) => run.milestone?.conflicts ?? [],
};
