import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';

interface Props {
  label: string;
  tabs: { name: string; label: string; render(): ReactNode }[];
  /** The one that is shown until another is chosen. */
  fallback?: 'first' | 'last';
  className?: string;
}

/** The arrow keys move between tabs. Only the chosen one is rendered. */
export function Tabs({ label, tabs, fallback = 'first', className = '' }: Props) {
  const id = useId();
  const [chosen, choose] = useState<string>();
  const current = tabs.find(({ name }) => name === chosen) ?? tabs.at(fallback === 'first' ? 0 : -1);
  function onKeyDown({ key }: KeyboardEvent, index: number) {
    const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
    const next = target === undefined ? undefined : tabs.at(target);
    if (!next) return;
    choose(next.name);
    document.getElementById(`${id}${next.name}`)?.focus();
  }
  return (
    <div className={`flex min-w-0 flex-col gap-3 ${className}`}>
      <div role="tablist" aria-label={label} className="flex shrink-0 gap-1 overflow-x-auto border-b">
        {tabs.map((tab, index) => (
          <button
            key={tab.name}
            id={`${id}${tab.name}`}
            type="button"
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => choose(tab.name)}
            onKeyDown={(event) => onKeyDown(event, index)}
            className="-outline-offset-2 cursor-pointer whitespace-nowrap border-transparent border-b-2 px-2.5 py-2 font-medium text-quiet hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        role="tabpanel"
        aria-labelledby={`${id}${current?.name}`}
        className="flex min-h-0 min-w-0 grow flex-col gap-3"
      >
        {current?.render()}
      </div>
    </div>
  );
}
