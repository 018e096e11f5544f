const VERBS = new Set(
  `accept add allow apply build cache change check choose clean configure connect convert count create decide define
  delete deploy design disable display document drop enable ensure expose export extend extract fetch filter fix format
  generate handle hide implement import improve initialise initialize install integrate list load log make merge migrate
  move optimise optimize parse prevent publish read refactor refuse reject remove rename render replace return review
  rewrite run save scaffold send set show sort split store support sync test translate update upgrade use validate verify
  wire wrap write`.split(/\s+/),
);
const DOUBLING = /^(drop|format|log|run|set|split|wrap)$/;
/** Nouns that name an action, and so take 중 as they are. */
const KOREAN_ACTION =
  /(구현|추가|작성|수정|설정|생성|개선|제거|삭제|연동|적용|정의|설계|구축|구성|정리|리팩[터토]링|배포|도입|분리|변경)$/;

/** A task's title as something that is being done: "Adding the cart", "장바구니 구현 중". */
export function activeForm(title: string): string {
  if (/[가-힣]/.test(title)) {
    const stem = title.replace(/(하기|한다|합니다)?\.?$/, '');
    return KOREAN_ACTION.test(stem) ? `${stem} 중` : `${title} 구현 중`;
  }
  const [first = '', ...rest] = title.replace(/^setup\b/i, 'Set up').split(' ');
  const verb = first.toLowerCase();
  if (!VERBS.has(verb) || rest.length === 0) return `Adding ${title}`;
  const stem = DOUBLING.test(verb) ? verb + verb.slice(-1) : verb.replace(/e$/, '');
  return `${stem.charAt(0).toUpperCase()}${stem.slice(1)}ing ${rest.join(' ')}`;
}
