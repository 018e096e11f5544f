import { z } from 'zod';

/** What the parser reads in the description of a new project. */
export const parseSchema = z.object({
  industry: z.string(),
  techStack: z.object({ frontend: z.string().nullable(), backend: z.string().nullable(), db: z.string().nullable() }),
  features: z.array(z.string()),
  projectType: z.enum(['web', 'api', 'cli', 'library', 'mobile']),
  projectName: z.string(),
});
export type Parse = z.infer<typeof parseSchema>;
