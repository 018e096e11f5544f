import { buildFacts } from '../../../lib/kinds/build/wording.ts';
import type { KindText } from '../kind.ts';

export const text: KindText = { facts: buildFacts };
