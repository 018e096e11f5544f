import { expect, test } from 'vitest';
import { fillTemplate } from './template.ts';

const PARTS = {
  what: { heading: 'What changed', text: 'WHAT $&' },
  why: { heading: 'Why', text: 'WHY' },
  closes: { heading: '', text: 'Closes #1' },
  proof: { heading: 'Proof', text: 'PROOF' },
};
const filled = (template) => fillTemplate(template, PARTS).split('\n').filter(Boolean).join(' | ');

test.each([
  ['*\n* ', 'Closes #1 | ## What changed | WHAT $& | ## Why | WHY | ## Proof | PROOF'],
  [
    '## Type of change\n- [ ] Fix\n## Description\n<!-- A hint\n# in it -->\nFixes # (issue)\n## Motivation and Context\nWhy is it\nneeded?\n## Related Issue\n## Testing\n',
    '## Type of change | - [ ] Fix | ## Description | WHAT $& | ## Motivation and Context | WHY | ## Related Issue | Closes #1 | ## Testing | PROOF',
  ],
  [
    '\ufeff---\r\nname: Usual\r\n---\r\nSUMMARY\r\n=======\r\n\r\n**How to test**\r\n',
    'Closes #1 | SUMMARY | ======= | WHAT $& | **How to test** | PROOF | ## Why | WHY',
  ],
  [
    '# 작업 내용\n# 관련 이슈\n# 테스트 체크리스트\n* [ ] 확인',
    '# 작업 내용 | WHAT $& | # 관련 이슈 | Closes #1 | # 테스트 체크리스트 | * [ ] 확인 | ## Why | WHY | ## Proof | PROOF',
  ],
])('the template %j gets each part where it asks for it', (template, expected) => {
  expect(filled(template)).toBe(expected);
});
