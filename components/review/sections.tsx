import { CircleAlert, CircleCheck, CircleX, Info } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { placeOfRemark } from '../../lib/core/rules/remarks.ts';
import type { TriedTest } from '../../lib/core/rules/state/proof-details.ts';
import type { ChangesJson, ReviewItemJson, ReviewJson } from '../../lib/shared/api/review.ts';
import { Button } from '../ui/button.tsx';
import { TestShown } from './tried-test.tsx';
import type { Jump } from './use-changes.ts';

const [NOTES_AT_FIRST, TESTS_OF_A_CLAIM] = [5, 3];

const LOOKS = {
  shown: [CircleCheck, 'text-good'],
  breaks: [CircleX, 'text-bad'],
  unproved: [CircleAlert, 'text-warn'],
  note: [Info, 'text-quiet'],
} as const;

export function WeightIcon({ weight }: Pick<ReviewItemJson, 'weight'>) {
  const [Icon, colour] = LOOKS[weight];
  return <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${colour}`} />;
}

interface Props {
  changes?: ChangesJson;
  onJump(jump: Jump): void;
}

function Item({ item, changes, onJump }: Props & { item: ReviewItemJson }) {
  const { weight, file, line, text, evidence, namesPlace } = item;
  const t = useTranslations('review');
  const tests = (item.tests ?? []).flatMap(
    (name): TriedTest | [] => changes?.tests.find((one) => one.name === name) ?? [],
  );
  const place = placeOfRemark(item);
  const isInDiff = file && changes?.files.some(({ path }) => path === file);
  return (
    <li className="flex gap-2">
      <WeightIcon weight={weight} />
      <div className="min-w-0 grow">
        <p className={`whitespace-pre-wrap ${evidence ? 'font-medium' : ''}`}>
          {place && !namesPlace && !isInDiff && <code className="mr-2 text-xs">{place}</code>}
          {namesPlace && `${withoutCodes(text)} `}
          {isInDiff && (
            <button
              type="button"
              onClick={() => onJump({ file, line })}
              className="mr-2 cursor-pointer text-left text-accent underline"
            >
              {namesPlace ? t('show') : <code className="text-xs">{place}</code>}
            </button>
          )}
          {!namesPlace && withoutCodes(text)}
        </p>
        {evidence && <p className="text-quiet">{withoutCodes(evidence)}</p>}
        {tests.slice(0, TESTS_OF_A_CLAIM).map((test) => (
          <TestShown
            key={test.name}
            test={test}
            isRefactored={changes?.parts.some(
              (part) => part.isRefactored && part.tests.some(({ name }) => name === test.name),
            )}
          />
        ))}
      </div>
    </li>
  );
}

/** Only the notes are ever cut short. */
export function Sections({ sections, ...props }: Props & Pick<ReviewJson, 'sections'>) {
  const t = useTranslations('review');
  const [showsAll, showAll] = useState(false);
  return sections.map(({ name, title, items }) => {
    const shown = name === 'notes' && !showsAll ? items.slice(0, NOTES_AT_FIRST) : items;
    return (
      <div key={name}>
        <h3 className="mb-1 font-semibold">{title}</h3>
        <ul className="grid grid-cols-1 gap-1.5">
          {[...new Map(shown.map((item) => [JSON.stringify(item), item]))].map(([key, item]) => (
            <Item key={key} item={item} {...props} />
          ))}
        </ul>
        {shown.length < items.length && (
          <Button variant="quiet" onClick={() => showAll(true)}>
            {t('more', { count: items.length - shown.length })}
          </Button>
        )}
      </div>
    );
  });
}
