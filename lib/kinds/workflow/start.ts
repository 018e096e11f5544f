import { relative } from 'node:path';
import { oneLine } from '../../core/messages/markdown.ts';
import { lines, sentences } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { type NewRun, newRun } from '../../core/rules/new-run.ts';
import { chosenAgents } from '../../core/rules/settings.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { requireLogin } from '../../project/forges/remotes.ts';
import { settingsOf } from '../../shared/folders/basics.ts';
import { existingBasics, type Located, locate, stackOf } from '../../shared/folders/existing-project.ts';
import { baseOf, branchFor } from '../../shared/folders/run-branch.ts';
import { createBranch } from '../../system/git/repository.ts';
import type { Kind, Opening } from '../kind.ts';
import { findFiles, foldedName, readWorkflow, type WorkflowFile } from './definition/files.ts';
import { valuesFor } from './definition/inputs.ts';
import { type Mistake, suggestion } from './definition/mistake.ts';
import { outlineOf } from './definition/outline.ts';
import type { Placed } from './definition/read.ts';
import { agentsOf, changesCode, type Definition } from './definition/schema.ts';
import { workflowSays } from './messages/index.ts';
import type { WorkflowRequest } from './request.ts';
import { DEFINITION_ARTIFACT, type Flow } from './state.ts';

const VALUE_SHOWN = 60;

export const shownPath = ({ dir }: Located, { path, source }: WorkflowFile) =>
  source === 'repository' ? relative(dir, path) : path;

export const callsAgents = ({ steps }: Definition) => steps.some((step) => changesCode(step) || step.type === 'read');

/** A file is not the user's choice of an agent that costs money. */
function unallowed({ steps }: Definition, request: WorkflowRequest): Mistake[] {
  const allowed = chosenAgents(settingsOf(request));
  return steps.flatMap((step) =>
    agentsOf(step)
      .filter((agent) => !allowed.includes(agent))
      .map((agent) => ({
        path: ['steps', step.id, step.using === agent ? 'using' : 'contest'],
        text: workflowSays.agentNotAllowed({ agent }),
      })),
  );
}

/** Throws all that is wrong with the file, or with the request for it. */
async function readFor(home: string, project: Located, request: WorkflowRequest, kinds: Kind[]) {
  const files = await findFiles(home, project);
  const file = files.find(({ name }) => foldedName(name) === foldedName(request.workflow));
  if (!file) {
    const near = suggestion(
      request.workflow,
      files.map(({ name }) => name),
    );
    throw new Problem(
      404,
      'no_such_workflow',
      sentences(workflowSays.noSuchWorkflow({ name: request.workflow }), near),
    );
  }
  const refusal = (code: string, found: Placed[]) =>
    new Problem(
      422,
      code,
      lines(
        ...found.map(({ line, column, text }) => sentences(`${shownPath(project, file)}:${line}:${column}:`, text)),
      ),
    );
  const { definition, mistakes, place, text } = await readWorkflow(file, kinds);
  if (!definition) throw refusal('workflow_invalid', mistakes);
  const { values, mistakes: ofInputs } = valuesFor(definition.inputs, request.inputs);
  if (ofInputs.length > 0) throw refusal('inputs_invalid', ofInputs.map(place));
  const ofAgents = unallowed(definition, request);
  if (ofAgents.length > 0) throw refusal('agent_not_allowed', ofAgents.map(place));
  return { file, definition, text, values };
}

export async function dryRun(home: string, request: WorkflowRequest, kinds: Kind[]) {
  const project = await locate(home, request);
  const { file, definition, values } = await readFor(home, project, request, kinds);
  return {
    name: file.name,
    file: shownPath(project, file),
    inputs: values,
    ...outlineOf(definition, settingsOf(request)),
  };
}

async function freshWorkflowRun(
  home: string,
  project: Located,
  request: WorkflowRequest,
  kinds: Kind[],
): Promise<NewRun> {
  const { dir, repo } = project;
  const { file, definition, text, values } = await readFor(home, project, request, kinds);
  const config = await readProjectConfig(dir);
  const told = Object.keys(request.inputs).map(
    (name) => `${name}=${oneLine(String(values[name])).slice(0, VALUE_SHOWN)}`,
  );
  const about = { title: [file.name, ...told].join(' · '), stack: await stackOf(project, config) };
  const given = await existingBasics(project, request, {
    ...about,

    needsModel: callsAgents(definition),
  });
  if (definition.steps.some((step) => step.type === 'pullRequest' && step.if === undefined)) await requireLogin(repo);
  const { base, startedOn } = await baseOf(project, request);
  const branch = await branchFor(
    repo,
    request,
    base,
    file.name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'steps',
  );
  const own: Flow = {
    ...{ definition, name: file.name, source: file.source, inputs: values, intent: request.description, tickets: 0 },
    progress: definition.steps.map(() => ({ status: 'pending', items: [] })),
  };
  const run = newRun({ ...given, config, own, base, branch, startedOn, startedAt: Date.now() });
  return {
    run,
    artifacts: [{ name: DEFINITION_ARTIFACT, mediaType: 'text/plain; charset=utf-8', bytes: Buffer.from(text) }],
    begin: () => createBranch(repo, run, base),
  };
}

export async function open(home: string, request: WorkflowRequest, kinds: Kind[]): Promise<Opening> {
  const project = await locate(home, request);
  return { dir: project.dir, fresh: () => freshWorkflowRun(home, project, request, kinds) };
}
