import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ReviewJson } from '../../lib/shared/api/review.ts';
import { Afterwards } from '../afterwards/afterwards.tsx';
import { FollowUp } from '../afterwards/follow-up.tsx';
import { Outcome } from '../report/outcome.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { BeforeAndAfter } from './before-and-after.tsx';
import { Changes } from './changes.tsx';
import { commentsAsText, useComments } from './comments.ts';
import { SaveAccess } from './save-access.tsx';
import { Sections } from './sections.tsx';
import { type Jump, useChanges } from './use-changes.ts';

/** The box stays in sight for as long as comments wait to be sent. */
function FollowUpWithComments({ run }: { run: RunJson }) {
  const t = useTranslations('review');
  const { comments, clear } = useComments(run.id);
  const count = comments.filter(({ text }) => text.trim()).length;
  return (
    <div className={count > 0 ? 'sticky bottom-0 z-20 border-t bg-page py-2' : undefined}>
      <FollowUp
        run={run}
        comments={count > 0 ? { count, clear, text: commentsAsText(comments, t('removed')) } : undefined}
      />
    </div>
  );
}

/** A finished change: its verdict, how it looks in the app, and its diff. */
export function Review({ run, review }: { run: RunJson; review: ReviewJson }) {
  const [onlyNew, onOnlyNew] = useState(false);
  const [jump, onJump] = useState<Jump | null>(null);
  const { data: changes, error } = useChanges(run.id, onlyNew);
  return (
    <>
      <Outcome run={run}>
        <Sections sections={changes?.sections ?? review.sections} changes={changes} onJump={onJump} />
      </Outcome>
      {run.settled && <Afterwards run={run} />}
      {review.pages.length > 0 && <BeforeAndAfter run={run.id} pages={review.pages} />}
      {review.access && <SaveAccess run={run.id} access={review.access} />}
      <ErrorNotice error={error} />
      <div className="flex flex-col gap-3">
        {changes && changes.files.length + changes.earlier.length > 0 && (
          <Changes {...{ run, changes, onlyNew, onOnlyNew, jump }} />
        )}
        {run.settled && run.canFollowUp && <FollowUpWithComments run={run} />}
      </div>
    </>
  );
}
