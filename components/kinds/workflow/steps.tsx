import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { InWords } from '../../../lib/core/messages/index.ts';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { StepJson } from '../../../lib/kinds/workflow/json.ts';
import type { WorkflowTypes } from '../../../lib/kinds/workflow/state.ts';
import { lastOf, shown } from '../../../lib/kinds/workflow/wording.ts';
import type { TaskView } from '../../board/task-title.tsx';
import { artifactUrl } from '../../data/api.ts';
import { Markdown } from '../../plan/markdown.tsx';
import { NodeGraph } from '../../run/graph.tsx';
import { Output } from '../../ui/output.tsx';
import { Panel } from '../../ui/panel.tsx';
import { StepPanel } from './step-panel.tsx';
import { StepStatus } from './step-status.tsx';

/** A title with a template is filled only for the step's tasks. */
const nameOf = ({ id, title }: StepJson) => (title && !title.includes('{{') ? withoutCodes(title) : id);

function asideOf({ type, items }: StepJson): string {
  const [done, round] = [items.filter(({ status }) => status === 'succeeded').length, items[0]?.round ?? 1];
  return items.length > 1 ? `${type} ${done}/${items.length}` : round > 1 ? `${type} ×${round}` : type;
}

export function Steps({ run, onOpen }: TaskView) {
  const t = useTranslations('workflow');
  const [opened, open] = useState<string | null>(null);
  const steps = run.workflow?.steps ?? [];
  const step = steps.find(({ id }) => id === opened);
  const nodes = steps.map((one) => ({
    ...{ key: one.id, dependsOn: one.needs, title: nameOf(one), aside: asideOf(one) },
    status: <StepStatus status={one.status} />,
  }));
  const file = (
    <a href={artifactUrl(run.id, 'workflow.yaml')} className="text-quiet text-xs underline">
      {t('definition')}
    </a>
  );
  return (
    <Panel title={t('steps')} aside={file}>
      <NodeGraph nodes={nodes} onOpen={open} />
      {step && (
        <StepPanel
          run={run}
          step={step}
          title={nameOf(step)}
          onClose={() => open(null)}
          onTask={(key) => [open(null), onOpen(key)]}
        />
      )}
    </Panel>
  );
}

/** What the last steps gave, and what a failed one printed. */
export function Results({ run }: { run: RunJson }) {
  const steps = run.workflow?.steps ?? [];
  const last = lastOf(steps);
  return steps.flatMap((step) =>
    step.items.flatMap(({ key, status, output, log }) => {
      const text = status === 'failed' ? log : status === 'succeeded' && last.includes(step) && shown(output);
      const isProse = status === 'succeeded' && step.type === 'read' && typeof output === 'string';
      return text ? (
        <div key={key} className="grid grid-cols-1 gap-1">
          <h3 className="text-quiet text-xs">{key}</h3>
          {isProse ? <Markdown text={text} /> : <Output text={text} />}
        </div>
      ) : (
        []
      );
    }),
  );
}

export const StepLine = ({ event: { step, status, reason } }: { event: InWords<WorkflowTypes['events']['step']> }) => (
  <>
    <code>{step}</code> <StepStatus status={status} /> {withoutCodes(reason ?? '')}
  </>
);
