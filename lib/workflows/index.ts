import type { Run } from '../rules/run.ts';
import type { Workflow } from '../rules/workflow.ts';
import { buildWorkflow } from './build/workflow.ts';
import { designWorkflow } from './design/workflow.ts';
import { milestoneWorkflow } from './milestone/workflow.ts';

export const workflows: Record<Run['kind'], Workflow> = {
  build: buildWorkflow,
  milestone: milestoneWorkflow,
  design: designWorkflow,
};
