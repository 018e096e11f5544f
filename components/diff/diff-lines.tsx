import { useMemo } from 'react';
import { type ChangeData, Decoration, Diff, type DiffProps, type FileData, Hunk, parseDiff } from 'react-diff-view';
import 'react-diff-view/style/index.css';
import './diff.css';
import { tokensOf } from './highlight.ts';

/** A reviewer should see that the code has a control character, so each becomes its symbol. */
const visibly = (diff: string) =>
  diff.replace(/(?![\t\n\r\u007f-\u009f])\p{Cc}/gu, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));

export const numberOf = (change: ChangeData) => (change.type === 'normal' ? change.newLineNumber : change.lineNumber);

export const signOf = ({ type }: ChangeData) => ({ insert: '+', delete: '−', normal: '' })[type];

export const filesIn = (diff: string) => parseDiff(visibly(diff));

type Props = { path: string; file: FileData } & Pick<DiffProps, 'widgets' | 'renderGutter' | 'codeEvents'>;

/** A browser paints one long table slowly, and skips the short ones that are out of sight. */
const LINES_IN_A_TABLE = 50;

const piecesOf = ({ hunks }: FileData) =>
  hunks.flatMap((hunk, index) =>
    Array.from({ length: Math.ceil(hunk.changes.length / LINES_IN_A_TABLE) }, (_, piece) => ({
      key: `${index} ${piece}`,
      followsGap: index > 0 && piece === 0,
      hunk: { ...hunk, changes: hunk.changes.slice(piece * LINES_IN_A_TABLE, (piece + 1) * LINES_IN_A_TABLE) },
    })),
  );

/** The lines of one file's diff, highlighted. */
export function DiffLines({ path, file, ...props }: Props) {
  const tokens = useMemo(() => tokensOf(path, file.hunks), [path, file]);
  const pieces = useMemo(() => piecesOf(file), [file]);
  return pieces.map(({ key, followsGap, hunk }) => (
    <div key={key} className="diff-piece">
      <Diff viewType="unified" diffType={file.type} hunks={[hunk]} tokens={tokens} {...props}>
        {() => [...(followsGap ? [<Decoration key="gap">⋯</Decoration>] : []), <Hunk key="lines" hunk={hunk} />]}
      </Diff>
    </div>
  ));
}
