import type { Run } from '../rules/run.ts';
import type { Workflow } from '../rules/workflow.ts';
import { buildWorkflow } from './build/rules/workflow.ts';
import { designWorkflow } from './design/rules/workflow.ts';
import { milestoneWorkflow } from './milestone/rules/workflow.ts';

export const workflows: Record<Run['kind'], Workflow> = {
  build: buildWorkflow,
  milestone: milestoneWorkflow,
  design: designWorkflow,
};
