import { z } from 'zod';
import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { TIERS } from '../../core/rules/roles.ts';
import { activeForm } from '../../project/plans/active-form.ts';
import type { Milestone, PhasePlan, PlannedItem } from './schema.ts';
import { documentNames, edgeSchema, forPeopleSchema, WARNING_KINDS } from './schema.ts';

export const phaseSchema = z.object({
  number: z.number(),
  title: z.string(),
  id: z.string().describe('What `phase` takes in a request.'),
});

export const plannedSchema = z.object({
  key: z.string(),
  title: z.string(),
  activeForm: z.string(),
  layer: z.int(),
  dependsOn: z.array(z.string()),
  edges: z.array(edgeSchema).describe('Why it depends on each.'),
  neededBy: z.array(z.string()).describe('The open items of later phases that need it.'),
  files: z.array(z.string()),
  specialty: z.string(),
  tier: z.enum(TIERS),
  steps: z.array(z.object({ text: z.string(), done: z.boolean() })),
  verify: z.string().nullable(),
  isCheck: z.boolean().describe('Zeus only runs it, and calls an agent if it fails.'),
});
export type PlannedJson = z.infer<typeof plannedSchema>;

export const warningsSchema = z.array(z.object({ kind: z.enum(WARNING_KINDS), subject: z.string(), text: z.string() }));

const phasePlanSchema = z.object({
  phase: phaseSchema,
  tasks: z.array(plannedSchema),
  leftOut: z.array(z.string()),
  forPeople: forPeopleSchema,
});

export const milestoneSchema = z.object({
  file: z.string(),
  all: z.boolean(),
  missing: documentNames,
  upcoming: phasePlanSchema.nullable().describe('The phase that is being confirmed or put in order.'),
  rounds: z.array(phasePlanSchema).describe('The phases that have been begun.'),
  next: phaseSchema.nullable().describe('The first phase that is still open.'),
  conflicts: z.array(z.string()).describe('Items that landed and could not be ticked.'),
  warnings: warningsSchema,
});

export const plannedJson = (item: PlannedItem): PlannedJson => ({
  ...item,
  neededBy: item.neededBy ?? [],
  isCheck: item.isCheck ?? false,
  activeForm: activeForm(item.title),
});

const phasePlanJson = (phasePlan: PhasePlan) => ({
  ...phasePlan,
  forPeople: phasePlan.forPeople ?? [],
  tasks: phasePlan.items.map(plannedJson),
});

export const milestoneJson = (milestone: Milestone, language: Language): z.infer<typeof milestoneSchema> => ({
  ...milestone,
  conflicts: inWords(milestone.conflicts, language),
  warnings: inWords(milestone.warnings, language),
  upcoming: milestone.upcoming && phasePlanJson(milestone.upcoming),
  rounds: milestone.begun.map(phasePlanJson),
});
