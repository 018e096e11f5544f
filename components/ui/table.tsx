import type { ReactNode } from 'react';

/** A table that scrolls sideways on a narrow screen. */
export const Table = ({
  label,
  head,
  className = '',
  children,
}: {
  label: string;
  head: string[];
  className?: string;
  children: ReactNode;
}) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
  <div tabIndex={0} className={`max-h-128 overflow-auto rounded-lg border bg-card ${className}`}>
    <table
      aria-label={label}
      className="w-full text-left wrap-normal [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1.5 [&_td]:align-top"
    >
      <thead className="bg-sunken text-quiet text-xs">
        <tr>
          {head.map((name) => (
            <th key={name} scope="col" className="whitespace-nowrap font-medium">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="[&>tr]:border-t">{children}</tbody>
    </table>
  </div>
);
