import type { Status as StepState } from '../../../lib/kinds/workflow/state.ts';
import { Status } from '../../ui/status.tsx';

export const StepStatus = ({ status }: { status: StepState }) => (
  <Status status={status === 'succeeded' ? 'completed' : status} />
);
