import type { Mark } from '../../lib/core/rules/state/proof-details.ts';

/** By shape as well as by colour. They are text, since a diff has thousands. */
const LOOKS: Record<Mark, [sign: string, colour: string]> = {
  noticed: ['●', 'text-good'],
  within: ['│', 'text-good'],
  run: ['◐', 'text-warn'],
  unrun: ['○', 'text-bad'],
  unnoticed: ['◇', 'text-warn'],
  untried: ['?', 'text-quiet'],
};

export const MarkSign = ({ mark }: { mark: Mark }) => (
  <span aria-hidden className={LOOKS[mark][1]}>
    {LOOKS[mark][0]}
  </span>
);
