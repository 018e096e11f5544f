// Runs every test file in one process, which is much quicker than one process each.
import { readdirSync } from 'node:fs';

for (const file of readdirSync(import.meta.dirname)) if (file.endsWith('.test.js')) await import(`./${file}`);
