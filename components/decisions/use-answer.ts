import { useState } from 'react';
import type { Choices } from '../../lib/core/rules/state/decision.ts';
import type { DecisionJson } from '../../lib/kinds/types.ts';
import { useKept } from '../data/use-kept.ts';
import { useRunAction } from '../data/use-run.ts';

/** Each only has an agent try something, which a later answer or a cancel can set right. */
const UNDOABLE = /^(approve|revise|draft|use|test|retry|resume|fix|signed_in|mended|agent:.*|[123])$/;

/** Answering a decision. No single key does what can't be undone: for such an option it only readies it for Enter. */
export function useAnswer({ id, options }: DecisionJson, isHeld = false) {
  const [note, setNote] = useKept<string>(`${id}:note`);
  const [choices, setChoices] = useKept<Choices>(`${id}:choices`);
  const [readied, setReadied] = useState<string | null>(null);
  const action = useRunAction();
  const isOff = (option: string) =>
    action.isPending || isHeld || !options.some(({ key, disabled }) => key === option && !disabled);
  function choose(option: string): void {
    if (isOff(option)) return;
    const body = { option, note: note ?? '', ...(option !== 'cancel' && choices) };
    action.mutateAsync({ path: `/decisions/${id}`, body }).then(
      () => [setNote(null), setChoices(null)],
      () => {},
    );
  }
  /** `option` is the one that the key stands for, if any. Returns whether one is now ready for Enter. */
  function press(key: string, option: string | undefined): boolean {
    const needsEnter = option !== undefined && !isOff(option) && !UNDOABLE.test(option);
    const chosen = key === 'Enter' ? readied : !needsEnter && option;
    setReadied(needsEnter ? option : null);
    if (chosen) choose(chosen);
    return needsEnter;
  }
  return {
    note: note ?? '',
    setNote,
    choices: choices ?? undefined,
    setChoices,
    readied,
    isOff,
    choose,
    press,
    error: action.error,
  };
}
