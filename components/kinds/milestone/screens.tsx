import { useTranslations } from 'next-intl';
import type { InWords } from '../../../lib/messages/index.ts';
import type { Language } from '../../../lib/messages/message.ts';
import { withoutCodes } from '../../../lib/messages/terminal-codes.ts';
import type { OwnEvents } from '../../../lib/rules/events.ts';
import type { Screens, Subject } from '../kind.ts';
import en from './en.json';
import { ForPeople } from './for-people.tsx';
import ko from './ko.json';
import { NextPhase } from './next-phase.tsx';
import { Rounds } from './rounds.tsx';
import { UpcomingPhase } from './upcoming-phase.tsx';

declare module '../kind.ts' {
  interface OwnWords {
    milestone: typeof en;
  }
}

const Round = ({ event: { phase, tasks, layers } }: { event: InWords<OwnEvents['round']> }) =>
  useTranslations('activity')('round', { phase, tasks, layers });

function Ticked({ event: { conflicts, next } }: { event: InWords<OwnEvents['ticked']> }) {
  const t = useTranslations('milestone');
  return [...conflicts.map(withoutCodes), next ? t('next', { phase: next }) : t('complete')].join(' ');
}

const PhaseToConfirm = ({ decision, choices, onChoices }: Subject) => (
  <UpcomingPhase decision={decision.id} choices={choices} onChange={onChoices} />
);

export const milestone: Screens = {
  name: 'milestone',
  href: '/milestone',
  position: 3,
  words: { en, ko } satisfies Record<Language, typeof en>,
  events: { round: Round, ticked: Ticked },
  subjects: { confirm_phase: PhaseToConfirm },
  documents: ['approve_drafts'],
  Below: ({ run }) => run.milestone && <Rounds milestone={run.milestone} />,
  InOutcome: ({ run }) =>
    run.milestone && (
      <>
        <ForPeople items={run.milestone.rounds.flatMap(({ forPeople }) => forPeople)} />
        <NextPhase run={run} milestone={run.milestone} />
      </>
    ),
  left: (run) => run.milestone?.conflicts ?? [],
};
