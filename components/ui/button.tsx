import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'border-accent bg-accent text-on-accent hover:opacity-90',
  plain: 'bg-card hover:bg-sunken',
  quiet: 'border-transparent text-quiet hover:bg-sunken',
};

export const buttonClass = (variant: keyof typeof VARIANTS) =>
  `inline-flex h-8 shrink-0 cursor-pointer items-center gap-1.5 whitespace-nowrap rounded-md border px-3 font-medium disabled:cursor-default disabled:opacity-50 ${VARIANTS[variant]}`;

export const fieldClass = 'w-full rounded-md border bg-card px-3 py-1.5 placeholder:text-quiet';

export function Button({
  variant = 'plain',
  ...props
}: ComponentProps<'button'> & { variant?: keyof typeof VARIANTS }) {
  return <button type="button" className={buttonClass(variant)} {...props} />;
}
