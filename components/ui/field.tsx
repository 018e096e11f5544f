import type { ReactNode } from 'react';

export const Field = ({ label, children }: { label: string; children: ReactNode }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
  <label className="grid min-w-0 grow content-end gap-1">
    <span className="font-medium">{label}</span>
    {children}
  </label>
);
