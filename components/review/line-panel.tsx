import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { MarkedLine } from '../../lib/core/rules/state/proof-details.ts';
import type { ChangesJson, ReviewItemJson } from '../../lib/shared/api/review.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { Output } from '../ui/output.tsx';
import { isAt, type Place, useComments } from './comments.ts';
import { MarkSign } from './marks.tsx';
import { WeightIcon } from './sections.tsx';
import { TestShown } from './tried-test.tsx';

export const Remarks = ({ items }: { items: ReviewItemJson[] }) =>
  items.map(({ weight, text }) => (
    <p key={text} className="flex gap-2 whitespace-pre-wrap">
      <WeightIcon weight={weight} />
      {withoutCodes(text)}
    </p>
  ));

export function LineEvidence({ marked, changes }: { marked: MarkedLine; changes: ChangesJson }) {
  const t = useTranslations('review');
  const { mark, fault } = marked;
  const part = changes.parts[marked.part];
  const name = part?.name || t('thisCode');
  const tests = mark === 'unrun' ? [] : (part?.tests ?? []);
  return (
    <div>
      <p>
        <MarkSign mark={mark} /> <span className="font-medium">{t(`mark.${mark}`)}.</span>{' '}
        <span className="text-quiet">
          {fault === undefined
            ? t(`why.${mark === 'within' && part?.isRefactored ? 'guarded' : mark}`, { name })
            : t('why.fault')}
          {mark === 'within' && !part?.hasCoverage && ` ${t('why.noCoverage')}`}
        </span>
      </p>
      {fault !== undefined && <Output text={fault} />}
      {tests.map((test, index) => (
        <TestShown
          key={test.name}
          test={{ ...changes.tests.find((one) => one.name === test.name), ...test }}
          isRefactored={part?.isRefactored}
          isOpen={index === 0 && fault === undefined}
        />
      ))}
    </div>
  );
}

/** What is typed here is kept at once, so there is nothing to confirm. */
export function CommentBox({ run, place }: { run: string; place: Place }) {
  const [t, diff] = [useTranslations('review'), useTranslations('diff')];
  const { comments, write } = useComments(run);
  const text = comments.find((one) => isAt(one, place))?.text ?? '';
  return (
    <div className="flex items-start gap-2">
      <textarea
        aria-label={diff(place.isRemoved ? 'commentOnOld' : 'commentOn', { line: place.line, file: place.file })}
        placeholder={t('commentHint')}
        rows={1}
        value={text}
        onChange={({ target }) => write(place, target.value)}
        className={`${fieldClass} field-sizing-content min-w-0 resize-none`}
      />
      {text && (
        <Button variant="quiet" onClick={() => write(place, '')}>
          {t('discard')}
        </Button>
      )}
    </div>
  );
}
