import { createWriteStream } from 'node:fs';
import { extname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf, Problem } from '../../lib/messages/problem.ts';
import { EXIT } from '../exit-codes.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest } from '../terminal.ts';

const ROUTES: Record<string, string> = { '.md': 'report', '.html': 'report.html', '.zip': 'project.zip' };

export function download(id: string, file: string, options: { json?: boolean }): Promise<number> {
  const [route, path] = [ROUTES[extname(file).toLowerCase()], resolve(file)];
  if (!route)
    throw new Problem(400, 'invalid', 'Name a file that ends in .md or .html for the report, or .zip for the project.');
  return withSession('read', onStopRequest(), async ({ client }) => {
    await pipeline(
      await client.download(`/runs/${encodeURIComponent(id)}/${route}`),
      createWriteStream(path, { flags: 'wx' }),
    ).catch((error) => {
      throw new Problem(400, 'not_writable', `${path} was not written: ${messageOf(error)}`);
    });
    answer(options, { path }, path);
    return EXIT.ok;
  });
}
