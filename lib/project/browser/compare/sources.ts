import { stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { say } from '../../../core/messages/index.ts';
import { Problem } from '../../../core/messages/problem.ts';
import { fetchFrame } from '../figma/frame.ts';
import { isFigmaLink, parseFigmaLink } from '../figma/link.ts';
import type { Source } from './compare.ts';
import type { Request } from './measure.ts';

export const isUrl = (text: string) => /^(https?|file):\/\//i.test(text) || isFigmaLink(text);

/** What an address or an absolute path stands for. */
export async function sourceOf(given: string): Promise<Source> {
  if (isFigmaLink(given)) throw new Problem(400, 'invalid', say.figma.onlyBaseline);
  if (isUrl(given)) {
    if (!URL.canParse(given)) throw new Problem(400, 'invalid', say.browser.badUrl({ given }));
    return { url: given };
  }
  const found = await stat(given).catch(() => null);
  if (!found?.isFile()) throw new Problem(422, 'no_such_file', say.browser.noFile({ given }));
  return /\.x?html?$/i.test(given) ? { url: pathToFileURL(given).href } : { image: given };
}

/** A Figma frame is fetched once and kept, unless `again`. */
export async function baselineSourceOf(home: string, given: string, again = false): Promise<Request['baseline']> {
  return isFigmaLink(given) ? { frame: await fetchFrame(home, parseFigmaLink(given), again) } : sourceOf(given);
}
