export const TASK_STATUSES = [
  'pending',
  'in_progress',
  'blocked',
  'pending_approval',
  'completed',
  'failed',
  'skipped',
  'abandoned',
  'cancelled',
] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export const hasEnded = ({ status }: { status: TaskStatus }) =>
  ['completed', 'failed', 'skipped', 'abandoned', 'cancelled'].includes(status);
