// What there is to tell a person about a change, each at its place in the code if it has one.

import { say, word } from '../messages/index.ts';
import { joined, lines, type Message } from '../messages/message.ts';
import { fewOf } from './checks.ts';
import { isClosed, isMended } from './findings.ts';
import type { Finding } from './state/attempt.ts';
import type { WeakSpot } from './state/proof.ts';
import type { Task } from './state/task.ts';

/** What `breaks` makes a change FAILED, and what leaves it `unproved` PARTIAL. A `note` does neither. */
export const WEIGHTS = ['breaks', 'unproved', 'note'] as const;

export interface Remark {
  weight: (typeof WEIGHTS)[number];
  /** From the top of the repository. */
  file: string | null;
  line: number | null;
  text: Message;
}

export const general = (weight: Remark['weight'], text: Message): Remark => ({ weight, file: null, line: null, text });

export const placeOfRemark = ({ file, line }: Pick<Remark, 'file' | 'line'>) =>
  file && (line ? `${file}:${line}` : file);

export const placed = (remark: Omit<Remark, 'weight'>) => joined([placeOfRemark(remark), remark.text], ': ');

/** Only a test that passes on the base shows that something is broken. The rest is the reviewer's word. */
function ofFinding({ severity, security, file, line, issue, fix, reproduced, test }: Finding): Remark {
  const weight = reproduced === 'regression' ? 'breaks' : severity === 'minor' ? 'note' : 'unproved';
  const kind = joined(
    [word(severity), security && word('security'), reproduced && test && say.proof.reproduced({ test })],
    ', ',
  );
  return { weight, file, line, text: lines(say.review.finding({ severity: kind, issue }), fix) };
}

/** Minor ones too. */
export const findingsOf = ({ attempt }: Task) =>
  (attempt.findings ?? []).filter((one) => !isClosed(one) && !isMended(one)).map(ofFinding);

function aboutSpot({ type, text }: WeakSpot, count: number): Message {
  if (type === 'part') return text ? say.review.unnoticed({ name: text }) : say.review.unnoticedCode;
  if (type === 'unrun') return count > 1 ? say.review.unrunLines({ count }) : say.review.unrun;
  return say.review.mutant({
    fault:
      text
        .split('\n')
        .at(-1)
        ?.replace(/^\+\s*/, '') ?? '',
  });
}

/** What its tests miss. Lines that never run are one remark for as long as they follow each other. */
export function weakSpotsIn({ evidence }: Task, weightOfParts: Remark['weight'] = 'note'): Remark[] {
  const { unnoticed = [], coarse = [], claims = [] } = evidence.proof ?? {};
  const restsOnTests = claims.some(
    ({ strength, isPlayed, isJudgement }) => strength === 'proved' && !isPlayed && !isJudgement,
  );
  const isUnrun = (file: string, line: number) =>
    unnoticed.some((one) => one.type === 'unrun' && one.file === file && one.line === line);
  const spots = unnoticed.flatMap((spot): Remark[] => {
    const { type, file, line } = spot;
    if (type === 'unrun' && isUnrun(file, line - 1)) return [];
    let count = 1;
    while (isUnrun(file, line + count)) count += 1;
    return [{ weight: type === 'part' ? weightOfParts : 'note', file, line, text: aboutSpot(spot, count) }];
  });
  return [
    ...spots,
    ...(coarse.length > 0 && restsOnTests ? [general('note', say.proof.coarse({ files: fewOf(coarse) }))] : []),
  ];
}
