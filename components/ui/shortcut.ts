import { useEffect } from 'react';

/** Ctrl-Enter or Cmd-Enter, unless the key only ends a Hangul syllable. */
const isShortcut = ({ key, metaKey, ctrlKey, isComposing }: KeyboardEvent) =>
  key === 'Enter' && (metaKey || ctrlKey) && !isComposing;

function send(event: KeyboardEvent): void {
  if (!isShortcut(event) || !(event.target instanceof Element)) return;
  event.preventDefault();
  const form = event.target.closest('form');
  if (!form) event.target.closest('dialog')?.focus();
  else if (!event.repeat && !form.querySelector('[type=submit]:disabled')) form.requestSubmit();
}

/** Sends whichever form has the focus. A question has several answers, so there it hands the keyboard to them. */
export function useSendShortcut(): void {
  useEffect(() => {
    addEventListener('keydown', send);
    return () => removeEventListener('keydown', send);
  }, []);
}
