import { romanize } from 'es-hangul';
import type { Industry } from './industries.ts';
import { mentionsTechnology } from './stack.ts';

const GIVEN_NAME = /(?:\b(?:called|named)|이름은)\s{1,3}(?:["'“‘]([^"'”’\n]{1,40})["'”’]|([a-z][\w-]{0,39}))/i;
const NOT_IN_A_NAME = new Set(
  'a an the me my us our i we please can you build make create write develop implement want need would like to simple small new basic'.split(
    ' ',
  ),
);
const HANGUL = /[가-힣]+/g;
/** Korean names the thing just before the word for an app or the asking: "동네 독서 모임 앱을 만들어줘". */
const KOREAN_NAME =
  /((?:[가-힣]{1,12} ){0,2}?[가-힣]{1,12}?)[을를]? ?(?:웹|앱|어플|사이트|홈페이지|서비스|프로그램|시스템|(?:하나 |좀 )?(?:만들|개발|제작|구현))/;
/** Words that only lead up to the name: those that end as a modifier or an adverb does, and "our". */
const KOREAN_LEAD_IN = /^.*(?:[가-힣][한는할의로]|^우리|^내|^새|^웹?앱?)(?: |$)/;

/** Where a clause stands in place of a name, as in "냉장고에 뭐가 있는지 적어두는 앱", its first noun that is no subject or tool. */
const KOREAN_TOPIC = /(?:^| )([가-힣]{2,12}?)(?:에서|[을를에])(?= .*는 (?:웹|앱|어플|사이트|서비스|프로그램))/;

/** A folder, a package and a branch all take these. Hangul is spelled by the Revised Romanization. */
const latinWords = (phrase: string): string[] =>
  phrase
    .replace(HANGUL, (word) => romanize(word))
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]{1,20}/g) ?? [];

/** The name that the user gave, or else one from the description's first words. */
export function findName(text: string, industry: Industry | undefined): string {
  const given = GIVEN_NAME.exec(text);
  const [head = ''] = text
    .slice(0, 300)
    .split(/[,!?:;\n]|\.\s|\b(?:with|using|for|that|which|where|in|but|not?|without)\b/i, 1);
  const plain = head.split(/\s+/).filter((word) => !mentionsTechnology(word));
  const latin = plain
    .filter((word) => !word.match(HANGUL))
    .flatMap(latinWords)
    .filter((word) => !NOT_IN_A_NAME.has(word));
  const words = plain.join(' ');
  const korean = KOREAN_NAME.exec(words)?.[1]?.replace(KOREAN_LEAD_IN, '') || (KOREAN_TOPIC.exec(words)?.[1] ?? '');
  const described = head.match(HANGUL) && industry ? [] : [latin, latinWords(korean)];
  const parts = [latinWords(given?.[1] ?? given?.[2] ?? ''), ...described].find(({ length }) => length > 0);
  return parts?.slice(0, 4).join('-') ?? industry?.slug ?? 'app';
}
