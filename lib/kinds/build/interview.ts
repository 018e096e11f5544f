import { bullets, document, fenced, plain } from '../../core/messages/markdown.ts';
import type { Parse } from '../../project/descriptions/schema.ts';

export interface Interviewed {
  description: string;
  parse: Parse;
  /** The parts of the parse that the user said outright. */
  said: { features: string[]; stack: Parse['techStack']; korean: boolean };
}

const KINDS: Record<Parse['projectType'], string> = {
  web: 'A web application',
  api: 'An HTTP API without pages',
  cli: 'A command-line program',
  library: 'A library for other programs',
  mobile: 'A mobile application',
};

const assumed = (text: string) => `${text} *(assumption)*`;

/** The questions that a planner would ask, answered from the description so that nobody has to wait for them. */
export function renderInterview({ description, parse, said }: Interviewed): string {
  const hasScreens = parse.projectType === 'web' || parse.projectType === 'mobile';
  const hasAccounts = parse.features.some((feature) => ['members', 'login', 'profiles'].includes(feature));
  const layer = (label: string, part: keyof Parse['techStack']) => {
    const name = parse.techStack[part];
    return said.stack[part]
      ? `${label}: ${name}`
      : assumed(`${label}: ${name ?? "the planner's choice, if one is needed"}`);
  };
  const feature = (name: string) => (said.features.includes(name) ? plain(name) : assumed(plain(name)));
  return document(
    `# Interview: ${parse.projectName}`,
    "Zeus answered these questions from the request, without asking anyone. Where an answer and the user's own words disagree, the words win.",
    '## 1. Goal',
    'What should be built? In the words of the user:',
    fenced(description),
    bullets([assumed(`${KINDS[parse.projectType]}, in the field "${parse.industry}".`)]),
    '## 2. Users',
    bullets([
      assumed(hasAccounts ? 'Visitors, and members who have an account.' : 'One kind of user, with no sign-in.'),
      assumed(`They read ${said.korean ? 'Korean' : 'English'}, the language of the request.`),
    ]),
    '## 3. Features',
    bullets(parse.features.map(feature)),
    '## 4. Data',
    bullets([
      assumed('What users enter is validated, and is still there after a restart.'),
      assumed('Outside services, such as payment or mail, are simulated and marked as such: no key is needed.'),
    ]),
    '## 5. Stack',
    bullets([layer('Frontend', 'frontend'), layer('Backend', 'backend'), layer('Database', 'db')]),
    '## 6. Look',
    bullets([
      assumed(
        hasScreens
          ? 'Clean and consistent, usable at phone width and by keyboard, with empty and error states.'
          : 'No screens. Messages name the cause of an error and what to do about it.',
      ),
    ]),
    '## 7. Quality',
    bullets([
      assumed('Every feature has tests, and the project installs, passes its checks and runs from a fresh clone.'),
    ]),
  );
}
