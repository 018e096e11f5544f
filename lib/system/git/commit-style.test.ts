import { expect, test } from 'vitest';
import { commitAll, repository } from '../../../e2e/support/repositories.ts';
import { readCommitStyle, styled } from './commit-style.ts';

test.each([
  [['feat(ui): add a list', 'fix: sort it'], 'Fix the total', 'fix: the total'],
  [['feat: Add a list', 'fix: Sort it'], 'Export as CSV', 'feat: Export as CSV'],
  [['feat: add a list', 'fix: sort it'], 'API keys expire', 'feat: API keys expire'],
  [['feat: 목록 추가', 'fix: 정렬'], '합계 버그 수정', 'fix: 합계 버그 수정'],
  [['add a list', 'sort it'], 'Export as CSV', 'export as CSV'],
  [['Add a list', 'Sort it'], 'Export as CSV', 'Export as CSV'],
])('after the commits %j, "%s" becomes "%s"', async (subjects, title, subject) => {
  const dir = repository({});
  for (const one of subjects) commitAll(dir, one);
  expect(styled(title, await readCommitStyle(dir, {}))).toBe(subject);
});
