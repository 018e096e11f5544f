import type { ReactNode } from 'react';

export const Figure = ({ label, children }: { label: string; children: ReactNode }) => (
  <div className="min-w-16">
    <dt className="text-quiet text-xs">{label}</dt>
    <dd className="whitespace-nowrap font-medium">{children}</dd>
  </div>
);
