// What Zeus adds to the request of a run that it starts itself. No caller of the API can send one.

import { z } from 'zod';

export const CAUSES = ['follow_up', 'issue', 'ci', 'comments', 'conflict', 'step', 'pull'] as const;

export const errandSchema = z.object({
  /** The run was started before, and a restore has taken its record. Its branch is still there. */
  sameAs: z.object({ id: z.string(), startedAt: z.number(), branch: z.string(), base: z.string() }).optional(),
  cause: z.enum(CAUSES),
  /** The line of runs that it belongs to, and what was asked of those so far. */
  line: z.string().optional(),
  earlier: z.array(z.string()).optional(),
  /** The commit to begin at, the branch to go on with if it can be moved there, and the one that the work is meant for. */
  from: z.string().optional(),
  branch: z.string().optional(),
  onto: z.string().optional(),
  /** Where the work of its line began, if that is not yet in the user's history. */
  forkedAt: z.string().optional(),
  /** The commit that it begins at has uncommitted files of the user's in its history. */
  hasUncommitted: z.boolean().optional(),
  /** The run that it follows up, whose line is still at work. Where it begins is settled when its turn comes. */
  after: z.object({ run: z.string(), branch: z.string() }).optional(),
  issue: z.number().optional(),
  /**
   * Work for it that is written already, as one commit on a commit of its history. If it `replaces` that commit's work,
   * it is proved against `before`, which has neither.
   */
  prepared: z
    .object({ commit: z.string(), diff: z.string(), replaces: z.string().optional(), before: z.string().optional() })
    .optional(),
  /** The entry of another run's contest that it is to put in the winner's place. */
  choice: z.object({ run: z.string(), task: z.string(), entry: z.string() }).optional(),
  /** The run of which it is a step. */
  parent: z.string().optional(),
  /** The runs on whose work it builds. */
  carries: z.array(z.string()).optional(),
  /** Its tasks, where the description is not the one task. `joins` is a commit to merge, and `comments` are its reviewers' words. */
  parts: z
    .array(
      z.object({
        key: z.string(),
        title: z.string(),
        instructions: z.string(),
        joins: z.string().optional(),
        comments: z.array(z.string()).optional(),
      }),
    )
    .optional(),
});
export type Errand = z.infer<typeof errandSchema>;
