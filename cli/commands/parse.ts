import { parseDescription } from '../../lib/project/descriptions/parse.ts';
import { readDescription } from '../description.ts';
import { EXIT } from '../exit-codes.ts';
import { answer } from '../terminal.ts';

export async function parse(description: string): Promise<number> {
  answer({ json: true }, parseDescription(await readDescription(description)), '');
  return EXIT.ok;
}
