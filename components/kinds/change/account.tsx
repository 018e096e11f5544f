import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { Attached } from '../../run/attached.tsx';

/** What the agents say of the change, and what it came from. */
export function Account({ run: { id, change } }: { run: RunJson }) {
  const t = useTranslations('change');
  if (!change) return null;
  const { answers, summary, issue, attachments } = change;
  const said = [...answers, ...(summary ? [{ task: '', heading: t('summary'), text: summary }] : [])];
  return (
    <>
      {said.map(({ task, heading, text }) => (
        <div key={task} className="border-accent border-l-2 pl-3">
          <h3 className="font-medium">{heading}</h3>
          <p className="whitespace-pre-wrap">{withoutCodes(text)}</p>
        </div>
      ))}
      {(issue || attachments.length > 0) && (
        <p className="flex flex-wrap gap-x-3">
          {issue && (
            <a href={issue.url} target="_blank" rel="noreferrer" className="text-accent underline">
              {t('openIssue', { number: String(issue.number) })}
            </a>
          )}
          <Attached run={id} names={attachments} />
        </p>
      )}
    </>
  );
}

export function WithoutUncommitted({ run: { change, result } }: { run: RunJson }) {
  const t = useTranslations('change');
  if (!change?.uncommitted.length || result === 'SUCCESS') return null;
  return <p className="text-warn">{t('withoutUncommitted', { files: change.uncommitted.slice(0, 5).join(', ') })}</p>;
}
