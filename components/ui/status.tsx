import {
  Ban,
  Circle,
  CircleAlert,
  CircleCheck,
  CircleHelp,
  CircleMinus,
  CirclePause,
  CircleX,
  Clock,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react';
import { type Messages, useTranslations } from 'use-intl';

export type StatusName = keyof Messages['status'];

const LOOKS: Record<StatusName, [LucideIcon, string]> = {
  queued: [Circle, 'text-quiet'],
  pending: [Circle, 'text-quiet'],
  running: [LoaderCircle, 'text-accent'],
  in_progress: [LoaderCircle, 'text-accent'],
  waiting: [CircleHelp, 'text-warn'],
  pending_approval: [CircleHelp, 'text-warn'],
  blocked: [Clock, 'text-warn'],
  paused: [CirclePause, 'text-warn'],
  finished: [CircleCheck, 'text-good'],
  completed: [CircleCheck, 'text-good'],
  passed: [CircleCheck, 'text-good'],
  SUCCESS: [CircleCheck, 'text-good'],
  proved: [CircleCheck, 'text-good'],
  needs_no_test: [CircleCheck, 'text-quiet'],
  weak: [CircleAlert, 'text-warn'],
  flaky: [CircleAlert, 'text-warn'],
  contradicted: [CircleX, 'text-bad'],
  PARTIAL: [CircleAlert, 'text-warn'],
  missing: [CircleAlert, 'text-warn'],
  FAILED: [CircleX, 'text-bad'],
  failed: [CircleX, 'text-bad'],
  abandoned: [CircleX, 'text-bad'],
  skipped: [CircleMinus, 'text-quiet'],
  cancelled: [Ban, 'text-quiet'],
};

/** A status by icon and word, as well as by colour. */
export function Status({ status, label }: { status: StatusName; label?: string }) {
  const t = useTranslations('status');
  const [Icon, colour] = LOOKS[status];
  return (
    <span className={`inline-flex items-center gap-1.5 whitespace-nowrap align-top font-medium ${colour}`}>
      <Icon
        aria-hidden
        className={`size-[1.1em] shrink-0 ${Icon === LoaderCircle ? 'motion-safe:animate-spin' : ''}`}
      />
      <span>{label ?? t(status)}</span>
    </span>
  );
}
