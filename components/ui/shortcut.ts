import type { KeyboardEvent } from 'react';

/** Ctrl-Enter or Cmd-Enter submits, unless the key only ends a Hangul syllable. */
export function submitOnShortcut(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey) && !event.nativeEvent.isComposing) {
    event.currentTarget.form?.requestSubmit();
  }
}
