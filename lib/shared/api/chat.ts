import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { asIssue } from '../../core/messages/issues.ts';
import { agentNameSchema, settingsSchema } from '../../core/rules/settings.ts';
import { dirSchema } from './request.ts';

export const SERVICES = ['slack', 'telegram'] as const;
export type ServiceName = (typeof SERVICES)[number];

/** A user or a channel, by the id that never changes. */
const address = z
  .string()
  .trim()
  .transform((typed) =>
    typed.toUpperCase().replace(/^(\w+) ?: ?/, (_all, service: string) => `${service.toLowerCase()}:`),
  )
  .pipe(z.string().regex(/^(slack:[A-Z][A-Z0-9]{2,30}|telegram:-?\d{1,20})$/, asIssue(say.chat.badAddress)));

export const chatSettingsSchema = settingsSchema
  .pick({ agentCommand: true, language: true, pr: true })
  .extend({
    users: z
      .array(address)
      .max(200)
      .default([])
      .describe('Who may start runs and answer, as `slack:U012AB3CD` or `telegram:12345`.'),
    dirs: z.array(dirSchema).max(50).default([]).describe('The repositories in which they may start runs.'),
    channel: address.optional().describe('Where the questions of runs that began elsewhere are asked.'),
    agent: agentNameSchema.optional(),
    oversight: settingsSchema.shape.oversight,
  })
  .strict();
export type ChatSettings = z.infer<typeof chatSettingsSchema>;

export const chatJsonSchema = z.object({
  settings: chatSettingsSchema,
  services: z.array(
    z.object({
      name: z.enum(SERVICES),
      status: z.enum(['no_token', 'off', 'connected', 'failed']).describe('`off`: no server with these settings runs.'),
      problem: z.string().nullable(),
    }),
  ),
  ignored: z.array(z.string()).describe('The latest senders who are not listed.'),
});
export type ChatJson = z.infer<typeof chatJsonSchema>;
