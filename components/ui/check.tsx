import type { ComponentProps } from 'react';

export const Check = ({ children, ...props }: ComponentProps<'input'>) => (
  <label className="flex w-fit items-start gap-2">
    <input type="checkbox" className="mt-1 shrink-0 accent-accent" {...props} />
    {children}
  </label>
);
