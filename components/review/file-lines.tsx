import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { type ChangeData, type EventMap, type GutterOptions, getChangeKey } from 'react-diff-view';
import { useTranslations } from 'use-intl';
import type { ChangedFileJson, ChangesJson } from '../../lib/shared/api/review.ts';
import { DiffLines, filesIn, numberOf, signOf } from '../diff/diff-lines.tsx';
import { isAt, useComments } from './comments.ts';
import { CommentBox, LineEvidence, Remarks } from './line-panel.tsx';
import { MarkSign } from './marks.tsx';
import type { Jump } from './use-changes.ts';

export interface FileProps {
  run: string;
  file: ChangedFileJson;
  changes: ChangesJson;
  canComment: boolean;
  jump: Jump | null;
}

const BELOW_LINE = 'grid grid-cols-1 gap-2 border-y bg-card px-3 py-2 font-sans text-sm';

/** Tab reaches one line of a file, and the arrow keys go on from there. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !(event.target instanceof HTMLButtonElement) || !event.target.dataset.line) return;
  const all = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-line]')];
  all[all.indexOf(event.target) + step]?.focus();
  event.preventDefault();
}

/** A file's diff, with the evidence beside each line, and findings and comments below theirs. */
export function FileLines({
  run,
  file: { path, marks },
  diff,
  changes,
  canComment,
  jump,
}: FileProps & { diff: string }) {
  const [t, common] = [useTranslations('review'), useTranslations('diff')];
  const element = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState<ChangeData | null>(null);
  const { comments } = useComments(run);
  const file = useMemo(() => filesIn(diff).at(-1), [diff]);
  const lines = useMemo(() => file?.hunks.flatMap((hunk) => hunk.changes) ?? [], [file]);
  const marked = useMemo(() => new Map(marks.map((one) => [one.line, one])), [marks]);
  const markOf = useCallback(
    (line: ChangeData) => (line.type === 'insert' ? marked.get(line.lineNumber) : undefined),
    [marked],
  );
  const toggle = useCallback((line: ChangeData) => choose((open) => (open === line ? null : line)), []);
  const numbered = useMemo(
    () =>
      new Map<number | null, ChangeData>(
        lines.filter(({ type }) => type !== 'delete').map((line) => [numberOf(line), line]),
      ),
    [lines],
  );
  const tabStop = lines.find(({ type }) => type !== 'normal') ?? lines[0];
  const focus = useCallback(
    (line: ChangeData) => element.current?.querySelector<HTMLElement>(`[data-line="${getChangeKey(line)}"]`)?.focus(),
    [],
  );

  useEffect(() => {
    const line = jump && numbered.get(jump.line);
    if (!line) return;
    choose(line);
    focus(line);
    document.activeElement?.scrollIntoView({ block: 'center' });
  }, [jump, numbered, focus]);

  const renderGutter = useCallback(
    ({ change, side }: GutterOptions) => {
      if (side === 'old') return numberOf(change);
      const [mark, line] = [markOf(change)?.mark, numberOf(change)];
      const name = t(change.type === 'delete' ? 'removedLine' : 'line', { line });
      return (
        <button
          type="button"
          data-line={getChangeKey(change)}
          tabIndex={change === tabStop ? 0 : -1}
          aria-label={mark ? `${name}: ${t(`mark.${mark}`)}` : name}
          title={mark && t(`mark.${mark}`)}
          onClick={() => toggle(change)}
          className="diff-choose"
        >
          {mark && <MarkSign mark={mark} />} {signOf(change) || '\u00a0'}
        </button>
      );
    },
    [markOf, tabStop, t, toggle],
  );
  // A click that ends a selection is for copying.
  const codeEvents = useMemo<EventMap>(
    () => ({ onClick: ({ change }) => void (change && getSelection()?.isCollapsed && toggle(change)) }),
    [toggle],
  );

  const items = changes.sections.flatMap((section) => section.items).filter((item) => item.file === path);
  const placeOf = (line: ChangeData) => ({
    file: path,
    line: numberOf(line),
    isRemoved: line.type === 'delete',
    code: line.content,
  });
  const commented = comments
    .filter((one) => one.file === path)
    .map((one) => lines.find((line) => isAt(one, placeOf(line))));
  const widgets: Record<string, ReactNode> = {};
  for (const line of new Set([chosen, ...commented, ...items.map((item) => numbered.get(item.line))])) {
    if (!line) continue;
    const [own, mark] = [items.filter((item) => numbered.get(item.line) === line), line === chosen && markOf(line)];
    const hasBox = canComment && (line === chosen || commented.includes(line));
    if (own.length > 0 || mark || hasBox)
      widgets[getChangeKey(line)] = (
        <div className={BELOW_LINE}>
          <Remarks items={own} />
          {mark && <LineEvidence marked={mark} changes={changes} />}
          {hasBox && <CommentBox run={run} place={placeOf(line)} />}
        </div>
      );
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    moveFocus(event);
    if (event.key !== 'Escape' || event.nativeEvent.isComposing || !chosen) return;
    focus(chosen);
    choose(null);
  }
  const elsewhere = items.filter((item) => !numbered.get(item.line));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the buttons and fields inside.
    <div ref={element} onKeyDown={onKeyDown} className="review-lines">
      {elsewhere.length > 0 && (
        <div className={`${BELOW_LINE} border-t-0`}>
          <Remarks items={elsewhere} />
        </div>
      )}
      {file && lines.length > 0 ? (
        <DiffLines {...{ path, file, widgets, renderGutter, codeEvents }} />
      ) : (
        <p className="px-2.5 py-1.5 text-quiet">{common('noText')}</p>
      )}
    </div>
  );
}
