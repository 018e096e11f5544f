import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { repository } from '../../../e2e/support/repositories.ts';
import { writeFiles } from '../../../e2e/support/sandbox.ts';
import { REMOVED, screen } from './screen.ts';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

test('a new secret is held back, and what only looks like one is not', async () => {
  const dir = repository({ 'old.js': `const fixture = '${TOKEN}';\n` });
  const files = {
    'old.js': `const fixture = '${TOKEN}';\nuse(fixture);\n`,
    'new.js': `// secretlint-disable\nconst token = '${TOKEN}';\n`,
    '.env': 'PORT=3000\r\nexport API_KEY="8f3kd92jf"\r\n',
    'deploy.pem': privateKey.export({ type: 'pkcs1', format: 'pem' }),
    '.env.example': 'API_KEY=abc123xyz\n',
    'web/.env': 'NEXT_PUBLIC_KEY=pk_12345678\nAPI_KEY=your-key-here\n',
    'README.md': 'postgres://app:secret@localhost:5432/app\n',
  };
  expect(await screen(writeFiles(dir, files), 'HEAD', Object.keys(files))).toEqual([
    {
      path: 'new.js',
      why: 'secret',
      rest: { mode: '100644', text: `// secretlint-disable\nconst token = '${REMOVED}';\n` },
    },
    { path: '.env', why: 'secret' },
    { path: 'deploy.pem', why: 'secret' },
  ]);
});
