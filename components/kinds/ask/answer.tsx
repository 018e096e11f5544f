import { useState } from 'react';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { Mention } from '../../../lib/kinds/ask/state.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { useRoute } from '../../data/api.ts';
import { Markdown } from '../../plan/markdown.tsx';
import { Drawer } from '../../ui/drawer.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';

const showInMiddle = (line: HTMLElement | null) =>
  void requestAnimationFrame(() => line?.scrollIntoView({ block: 'center' }));

function FileView({ run, mention: { path, line }, onClose }: { run: string; mention: Mention; onClose(): void }) {
  const { data, error } = useRoute<{ text: string }>(
    ['file', run, path],
    `/runs/${run}/file?${new URLSearchParams({ path })}`,
  );
  const rows = data ? withoutCodes(data.text).trimEnd().split('\n') : [];
  return (
    <Drawer title={line ? `${path}:${line}` : path} onClose={onClose}>
      <ErrorNotice error={error} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <ol tabIndex={0} className="list-decimal pl-12 font-mono text-xs marker:text-quiet">
        {[...rows.entries()].map(([index, text]) => (
          <li
            key={index}
            {...(index + 1 === line && { ref: showInMiddle, 'aria-current': 'location' })}
            className="wrap-anywhere whitespace-pre-wrap pl-2 aria-[current]:bg-accent/15"
          >
            {text || ' '}
          </li>
        ))}
      </ol>
    </Drawer>
  );
}

export function Answer({ run: { id, answer, answerFiles, shortfalls } }: { run: RunJson }) {
  const [opened, open] = useState<Mention | undefined>();
  if (!answer) return <p className="whitespace-pre-wrap">{withoutCodes(shortfalls.join('\n'))}</p>;
  return (
    <>
      <Markdown<Mention> text={answer} links={answerFiles} onLink={open} />
      {opened && <FileView run={id} mention={opened} onClose={() => open(undefined)} />}
    </>
  );
}
