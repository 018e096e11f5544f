import { cp } from 'node:fs/promises';

/**
 * Git reads a file again if that is no older than the index. A copy with a later time would hide an edit that keeps a
 * file's size and comes in the second of its checkout.
 */
export const copyIndex = (from: string, to: string) => cp(from, to, { preserveTimestamps: true });
