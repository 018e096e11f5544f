import type { CliKind } from './kind.ts';
import * as registry from './registry.ts';

export const CLI_KINDS: CliKind[] = Object.values(registry);
