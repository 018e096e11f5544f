import { stringify } from 'yaml';
import { calculator } from './calculator.ts';
import { scriptedAgent } from './scripted-agent.ts';

/** A calculator whose workflow `w` has these steps. */
export const withSteps = (steps, { inputs = undefined, files = {} } = {}) =>
  calculator({ '.zeus/workflows/w.yaml': stringify({ inputs, steps }), ...files });

export const workflowIn = (dir, agent?, request = {}) => ({
  kind: 'workflow',
  workflow: 'w',
  dir,
  review: false,
  ...agent?.request,
  ...request,
});

export async function runSteps(zeus, steps, script = {}, request = {}) {
  const [dir, agent] = [withSteps(steps), scriptedAgent(script)];
  return { dir, agent, run: await zeus.build(workflowIn(dir, agent, request)) };
}

const byStep = (field) => (run) => Object.fromEntries(run.workflow.steps.map((step) => [step.id, step[field]]));
export const [stepStatuses, outputs, reasons] = ['status', 'output', 'reason'].map(byStep);
