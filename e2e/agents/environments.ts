import { join } from 'node:path';
import { BIN } from '../support/sandbox.ts';

/** The copies that this project installed are the only agents on this PATH. */
const PATH = `${join(import.meta.dirname, 'programs/node_modules/.bin')}:${BIN}`;

/** What points each agent program at a scripted model, with a dummy key. */
export const ENVIRONMENTS = {
  claude: (url) => ({
    PATH,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
};
