// What a milestone run would do. It calls no agent, needs no database, and changes nothing in the repository.

import { z } from 'zod';
import { english, inWords, wordsOf } from '../../core/messages/index.ts';
import type { Language, Message } from '../../core/messages/message.ts';
import { NO_CHOICES } from '../../core/rules/choices.ts';
import { CONFIG_FILE, DOCS, isIn } from '../../core/rules/paths.ts';
import type { ProjectConfig } from '../../core/rules/state/project.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { wrongRuntimesOf } from '../../project/checks/runtimes.ts';
import { missingTools } from '../../project/checks/stacks/toolchains.ts';
import { readPlanText } from '../../shared/folders/documents.ts';
import { type Located, locate, stackOf } from '../../shared/folders/existing-project.ts';
import { isUnfinished, readStateFile } from '../../shared/folders/state-file.ts';
import { hasCommittedFiles, unappliedBranches, uncommittedFiles } from '../../system/git/checkout.ts';
import { privateFiles } from '../../system/git/private-files.ts';
import type { Project } from '../../system/git/project.ts';
import { phaseSchema, plannedJson, plannedSchema, warningsSchema } from './json.ts';
import { checklistOf, findDocuments, findPlan, missingOf } from './plan/documents.ts';
import { choosePhase, nameOf, openItems } from './plan/phases.ts';
import { readPhasePlan, whyTooLarge } from './plan/read-phase-plan.ts';
import type { PreviewRequest } from './request.ts';
import { DOCUMENT_NAMES, DOCUMENTS, documentNames, forPeopleSchema } from './schema.ts';
import { warn } from './warnings.ts';

export const previewSchema = z.object({
  phase: phaseSchema.nullable().describe('Null when there is no plan, or all of it is done.'),
  tasks: z.array(plannedSchema.extend({ status: z.literal('pending'), attempts: z.literal(0) })),
  missing: documentNames,
  dir: z.string(),
  file: z.string().nullable(),
  digest: z.string().nullable().describe('Pass it when starting the run, to be sure that the phase has not changed.'),
  phases: z.array(phaseSchema.extend({ done: z.int(), total: z.int() })),
  documents: z.array(z.object({ name: z.enum(DOCUMENT_NAMES), purpose: z.string(), path: z.string().nullable() })),
  checks: z.array(z.string()),
  sources: z.array(z.string()).describe('Where each of the checks comes from.'),
  forPeople: forPeopleSchema.describe('What needs a person, or acts on the outside world.'),
  warnings: warningsSchema,
  unfinished: z.string().nullable().describe('The run that the folder holds, if that has not ended.'),
});
export type PreviewJson = z.infer<typeof previewSchema>;

const aboutTools = (cause: Message) => warn('tools', [english(cause)], cause);

/** Reads the plan and works out its next phase. Throws a `Problem` that names the cause when it can't. */
export async function readPlan(
  project: Located,
  { file: named, phase: asked, skip, include, tiers, all }: PreviewRequest,
) {
  const { dir } = project;
  const config = await readProjectConfig(dir);
  const file = await findPlan(dir, named);
  const documents = await findDocuments(dir, file);
  const checklist = file === null ? null : checklistOf(file, (await readPlanText(dir, file)) ?? '');
  const phase = file && checklist && choosePhase(checklist, file, asked ?? null);
  const choices = { skip: skip ?? NO_CHOICES.skip, tiers: tiers ?? NO_CHOICES.tiers, ...(include && { include }) };
  const planned = phase ? await readPhasePlan(project, { file, checklist, phase, choices, all }) : null;
  const stack = await stackOf(project, config);
  const warnings = [
    ...(project.whyStale ? warn('stale_clone', [english(project.whyStale)], project.whyStale) : []),
    ...(checklist?.warnings ?? []),
    ...(planned?.warnings ?? []),
    ...warn('no_checks', stack.checks.length === 0 ? [''] : []),
    ...(await wrongRuntimesOf(stack, dir)).flatMap(aboutTools),
    ...(await checkoutWarnings(project, config, Object.values(documents))),
  ];
  return { config, file, documents, checklist, choices, phasePlan: planned?.phasePlan ?? null, stack, warnings };
}

async function checkoutWarnings(project: Project, { copy = [] }: ProjectConfig, documents: (string | null)[]) {
  const isRead = (path: string) => path === CONFIG_FILE || documents.some((one) => one?.startsWith(path));
  const changed = (await hasCommittedFiles(project)) ? await uncommittedFiles(project) : [];
  const unseen = changed.filter((path) => !isRead(path) && !isIn(DOCS, path));
  const matches = await Promise.all(copy.map((pattern) => privateFiles(project, [pattern])));
  return [
    ...warn('uncommitted', unseen),
    ...warn('unapplied', await unappliedBranches(project.repo)),
    ...warn(
      'nothing_to_copy',
      copy.filter((_, index) => matches[index]?.length === 0),
    ),
  ];
}

export async function preview(home: string, request: PreviewRequest, language: Language): Promise<PreviewJson> {
  const project = await locate(home, request);
  const { file, documents, checklist, phasePlan, stack, warnings } = await readPlan(project, request);
  const state = await readStateFile(project.dir).catch(() => null);
  const tooLarge = phasePlan && whyTooLarge(phasePlan);
  if (tooLarge) warnings.unshift(...warn('too_large', [english(tooLarge)], tooLarge));
  return previewSchema.parse({
    unfinished: (state && isUnfinished(state) && state.runId) || null,
    phase: phasePlan?.phase ?? null,
    tasks: (phasePlan?.items ?? []).map((item) => ({ ...plannedJson(item), status: 'pending', attempts: 0 })),
    missing: missingOf(documents),
    dir: project.dir,
    file,
    digest: phasePlan?.digest ?? null,
    phases: (checklist?.phases ?? []).map((phase) => {
      const total = phase.items.length;
      return { ...nameOf(phase), done: total - openItems(phase).length, total };
    }),
    documents: DOCUMENT_NAMES.map((name) => ({
      name,
      purpose: wordsOf(DOCUMENTS[name], language),
      path: documents[name],
    })),
    checks: stack.checks.map(({ command }) => command),
    sources: stack.checks.map(({ source = 'stack' }) => source),
    forPeople: phasePlan?.forPeople ?? [],
    warnings: inWords([...(await missingTools(stack)).flatMap(aboutTools), ...warnings], language),
  } satisfies PreviewJson);
}
