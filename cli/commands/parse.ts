import { parseDescription } from '../../lib/workflows/build/parse/parse.ts';
import { EXIT } from '../exit-codes.ts';
import { answer } from '../terminal.ts';
import { readDescription } from './description.ts';

export async function parse(description: string): Promise<number> {
  answer({ json: true }, parseDescription(await readDescription(description)), '');
  return EXIT.ok;
}
