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

/** The lines of one file's diff, highlighted. */
export function DiffLines({ path, file, ...props }: Props) {
  const tokens = useMemo(() => tokensOf(path, file.hunks), [path, file]);
  return (
    <Diff viewType="unified" diffType={file.type} hunks={file.hunks} tokens={tokens} {...props}>
      {(hunks) =>
        hunks.flatMap((hunk, index) => [
          ...(index > 0 ? [<Decoration key={`before ${hunk.content}`}>⋯</Decoration>] : []),
          <Hunk key={hunk.content} hunk={hunk} />,
        ])
      }
    </Diff>
  );
}
