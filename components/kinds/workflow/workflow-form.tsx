import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { z } from 'zod';
import type { Listed } from '../../../lib/kinds/workflow/listing.ts';
import type { workflowRequestSchema } from '../../../lib/kinds/workflow/request.ts';
import { useKept } from '../../data/use-kept.ts';
import { repositoryAt } from '../../data/use-repositories.ts';
import { NodeGraph } from '../../run/graph.tsx';
import { ScheduleFields, useAddSchedule } from '../../schedules/schedule-fields.tsx';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { KeptCheck, KeptForm, KeptInput } from '../../start/kept-fields.tsx';
import { RunOptions, readOptions } from '../../start/run-options.tsx';
import { useStart } from '../../start/use-start.ts';
import { StartButton } from '../../ui/button.tsx';
import { Check } from '../../ui/check.tsx';
import { Field } from '../../ui/field.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice } from '../../ui/notice.tsx';
import { InputField } from './input-field.tsx';

export function WorkflowForm({ repo, workflow }: { repo: string; workflow: Listed }) {
  const [t, all] = [useTranslations('workflow'), useTranslations()];
  const { name, inputs, steps, callsAgents } = workflow;
  const [kept, keep] = useKept<Record<string, string>>(`${repo}:${name}:inputs`);
  const [isScheduled, setScheduled] = useState(false);
  const { agent, picker, others, start, busy, error } = useStart<z.input<typeof workflowRequestSchema>>({
    needsModel: true,
    needsAgent: callsAgents,
  });
  const schedule = useAddSchedule();
  const typed = new Map(Object.entries(kept ?? {}));
  const valueIn = (input: Listed['inputs'][number]) =>
    typed.get(input.name) ?? String(input.default ?? (input.type === 'boolean' ? false : ''));
  const further = workflow.agents.filter((one) => one !== agent);

  const submit = submitting((field) => {
    const given = inputs.filter((input) => input.default === undefined || valueIn(input) !== String(input.default));
    const request = {
      ...{
        kind: 'workflow' as const,
        workflow: name,
        ...repositoryAt(repo),
        ...readOptions(field),
        pr: Boolean(field('pr')),
      },
      ...{
        agent: callsAgents ? agent : undefined,
        alsoAgents: further,
        base: field('base'),
      },
      inputs: Object.fromEntries(given.map((input) => [input.name, valueIn(input)])),
    };
    if (isScheduled) schedule.add(field, request, () => setScheduled(false));
    else start(request, { onSuccess: () => keep(null) });
  });

  const nodes = steps.map(({ id, type, needs }) => ({
    ...{ key: id, dependsOn: needs, title: id, aside: '' },
    status: <span className="text-quiet">{t(`type.${type}`)}</span>,
  }));
  return (
    <KeptForm scope={`${name}:${repo}`} onSubmit={submit} className="grid grid-cols-1 gap-4">
      <NodeGraph nodes={nodes} />
      {inputs.map((input) => (
        <InputField
          key={input.name}
          input={input}
          value={valueIn(input)}
          onChange={(value) => keep({ ...kept, [input.name]: value })}
        />
      ))}
      {callsAgents && <AgentPicker {...picker} repo={repo} />}
      {further.length > 0 && (
        <Check required>{t('allow', { agents: further.map((one) => all(`agent.${one}.name`)).join(', ') })}</Check>
      )}
      <ScheduleFields isOn={isScheduled} onToggle={setScheduled} />
      <ErrorNotice error={isScheduled ? schedule.error : error} />
      <div className="flex items-start gap-4">
        <RunOptions
          {...{ agent, others, repo }}
          offersJudge={callsAgents}
          first={
            <Field label={t('base')}>
              <KeptInput name="base" placeholder="HEAD" />
            </Field>
          }
        >
          <KeptCheck name="pr">{t('pr')}</KeptCheck>
          <KeptCheck name="ask">{all('start.ask')}</KeptCheck>
        </RunOptions>
        <StartButton disabled={busy || schedule.isPending}>
          {isScheduled ? all('schedules.add') : t('submit')}
        </StartButton>
      </div>
    </KeptForm>
  );
}
