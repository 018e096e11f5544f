import { expect, test } from 'vitest';
import { actsOutside } from './outside.ts';

test.each([
  'npm publish --provenance',
  'mvn -B verify deploy',
  './gradlew publishToSonatype',
  'jest && npx semantic-release',
  'git push origin main',
  'docker push acme/app',
  'sh scripts/deploy-prod.sh',
  'terraform apply',
  'curl -X POST "$HOOK"',
])('%s acts on the outside world', (script) => expect(actsOutside(script)).toBe(true));

test.each([
  'cargo test --release',
  'cmake --build . --config Release',
  'prisma migrate deploy && jest',
  'echo "ready to publish" && vitest run',
  'node --test test/upload.test.js',
])('%s does not', (script) => expect(actsOutside(script)).toBe(false));
