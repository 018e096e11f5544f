import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import { ApiError } from '../data/api.ts';

export function Notice({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div role="alert" className="flex gap-2 rounded-lg border border-bad/40 bg-bad/5 px-3 py-2">
      <CircleAlert aria-hidden className="mt-0.5 size-4 shrink-0 text-bad" />
      <div className="min-w-0">
        <p className="font-medium">{title}</p>
        {children && <p className="whitespace-pre-wrap text-quiet">{children}</p>}
      </div>
    </div>
  );
}

const KNOWN = [
  'unreachable',
  'folder_not_empty',
  'folder_unwritable',
  'folder_in_use',
  'no_such_run',
  'not_a_repository',
  'clone_failed',
  'plan_missing',
  'plan_empty',
  'plan_too_large',
  'plan_changed',
  'plan_invalid',
  'dependency_cycle',
  'manager_missing',
  'toolchain_missing',
  'not_an_image',
  'image_too_large',
  'figma_link',
  'figma_token',
  'figma_limit',
  'figma_unreachable',
  'page_unavailable',
] as const;

export function ErrorNotice({ error }: { error: Error | null }) {
  const t = useTranslations('error');
  if (!error) return null;
  const code = error instanceof ApiError ? error.code : '';
  if (code === 'unauthorized') return <Notice title={t('signIn')} />;
  return <Notice title={t(KNOWN.find((known) => known === code) ?? 'other')}>{withoutCodes(error.message)}</Notice>;
}
