import { z } from 'zod';
import { LESSON_SOURCES, MAX_LESSON } from '../../core/rules/lessons.ts';

export const lessonTextSchema = z.string().trim().min(1).max(MAX_LESSON);

export const lessonSchema = z.object({
  id: z.string(),
  text: z.string(),
  source: z.enum(LESSON_SOURCES),
  run: z.string().nullable(),
  task: z.string().nullable(),
  paths: z.array(z.string()).describe('From the top of the repository.'),
  times: z.int().describe('How often it was learnt.'),
  pinned: z.boolean(),
  learntAt: z.iso.datetime(),
});
export type LessonJson = z.infer<typeof lessonSchema>;

export const lessonsSchema = z.object({
  lessons: z.array(lessonSchema).describe('Those that agents can be given, pinned ones first and then the latest.'),
  proposed: z.array(lessonSchema).describe("From runs that read outsiders' text. They wait to be accepted."),
  retired: z.array(lessonSchema).describe('All their files have been deleted.'),
});
export type LessonsJson = z.infer<typeof lessonsSchema>;

export const lessonChangeSchema = z.strictObject({
  text: lessonTextSchema.optional(),
  pinned: z.boolean().optional(),
  accepted: z.literal(true).optional(),
});
export type LessonChange = z.infer<typeof lessonChangeSchema>;

export const offeredSchema = z.object({ branch: z.string(), path: z.string(), added: z.array(z.string()) });
export type OfferedJson = z.infer<typeof offeredSchema>;
