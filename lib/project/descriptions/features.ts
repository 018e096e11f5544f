import { findMentions, words } from './mentions.ts';
import { mentionsTechnology } from './stack.ts';

/** Known features: the name in a parse, the Korean label, and how users write it. */
const KNOWN: [name: string, korean: string, alternatives: string][] = [
  ['products', '상품', 'products?(?: catalog(?:ue)?)?|catalog(?:ue)?|상품|제품'],
  ['cart', '장바구니', '(?:shopping )?carts?|baskets?|장바구니'],
  ['payment', '결제', 'payments?|checkout|결제'],
  ['orders', '주문', 'orders?(?! to\\b)|ordering|주문'],
  ['members', '회원', 'members?|(?:user )?accounts|sign[ -]?ups?|회원(?:\\s?가입)?'],
  ['login', '로그인', 'log[ -]?in|sign[ -]?in|auth(?:entication)?|로그인'],
  ['search', '검색', 'search(?:ing)?|검색'],
  ['reviews', '리뷰', 'reviews?|리뷰|후기'],
  ['coupons', '쿠폰', 'coupons?|쿠폰'],
  ['wishlist', '찜', 'wish ?lists?|위시리스트|찜하기|찜\\s?목록'],
  ['delivery', '배송', 'shipping|delivery tracking|배송'],
  ['posts', '게시글', 'posts?|articles?|게시글|게시물|글쓰기|글\\s?작성'],
  ['comments', '댓글', 'comments?|댓글'],
  ['categories', '카테고리', 'categor(?:y|ies)|카테고리'],
  ['tags', '태그', 'tags?|태그'],
  ['likes', '좋아요', 'likes|좋아요'],
  ['follows', '팔로우', 'follow(?:s|ers)|팔로우'],
  ['profiles', '프로필', 'profiles?|프로필'],
  ['messages', '메시지', 'messag(?:es|ing)|chat|메시지|채팅|쪽지'],
  ['notifications', '알림', 'notifications?|알림'],
  ['reservations', '예약', 'reservations?|bookings?|appointments?|예약'],
  ['schedule', '일정', 'schedules?|calendars?|일정|달력|캘린더'],
  ['tasks', '할 일', 'tasks?|to-?dos?|할\\s?일'],
  ['projects', '프로젝트', 'projects'],
  ['courses', '강의', 'courses?|lectures?|강의|강좌'],
  ['enrollments', '수강', 'enroll?ments?|수강\\s?신청'],
  ['quizzes', '퀴즈', 'quiz(?:zes)?|퀴즈'],
  ['patients', '환자', 'patients?|환자'],
  ['doctors', '의사', 'doctors?|의료진'],
  ['prescriptions', '처방', 'prescriptions?|처방'],
  ['transactions', '거래 내역', 'transactions?|거래\\s?내역'],
  ['budgets', '예산', 'budgets?|예산'],
  ['invoices', '청구서', 'invoices?|청구서'],
  ['restaurants', '음식점', 'restaurants'],
  ['menus', '메뉴', 'menus?|메뉴'],
  ['listings', '매물', 'listings?|매물'],
  ['inquiries', '문의', 'inquir(?:y|ies)|문의'],
  ['customers', '고객', 'customers|고객'],
  ['deals', '영업 기회', 'deals|영업\\s?기회'],
  ['inventory', '재고', 'inventory|재고'],
  ['suppliers', '거래처', 'suppliers?|거래처'],
  ['books', '도서', 'books|도서(?!관)'],
  ['loans', '대출', 'loans?|대출|대여'],
  ['notes', '메모', 'notes|메모(?!리)'],
  ['statistics', '통계', 'statistics|stats|analytics|통계'],
  ['admin', '관리자', 'admin(?: panel| page)?|관리자'],
];

const TERMS = KNOWN.map(([name, , alternatives]) => ({ name, group: 'feature', pattern: words(alternatives) }));

export const koreanLabel = (feature: string) => KNOWN.find(([name]) => name === feature)?.[1] ?? feature;

const MAX_FEATURES = 20;
const MAX_NAME_WORDS = 4;

/** Where users list features in their own words: after "with" or "features:", before "기능", and as bullets. */
const LISTS = [
  /(?:\b(?:with|including|featuring|(?:to|that) (?:track|manage)s?)\b|(?:\bfeatures?|기능[은는]?) ?:)([^.!?;\n]{1,400})/dgi,
  /(?:^|[.!?:\n])([^.!?:\n]{1,400}?)\s?(?:기능|[이가] 있는|[이가] 필요)(?![은는이가]?\s?(?:필요\s?)?(?:없|하지))/dg,
  /^[ \t]{0,8}(?:[-*+•]|\d+[.)])[ \t]+(?:\[.\] )?([^\n]{1,100})/dgm,
];
const ITEM =
  /(?:^|,|·|\/|&|\band\b|\bplus\b|및|그리고|[와과] |이?랑 )((?:(?!,|·|\/|&|\band\b|\bplus\b|및|그리고|[와과] |이?랑 ).)+)/dgi;
const FILLER = /^(?:an?|the|my|our|some)\s+|\s+(?:features?|support|please)$|\s?(?:기능|관리)$/gi;
const NOT_A_FEATURE =
  /\b(?:no|not|without|using|typescript|javascript|tailwind|tests?)\b|만들|없이|빼고|말고|[가-힣]{2}[에의] /i;

/** How the app should look is no feature. The last word of a phrase says what it is: "a pale yellow background". */
const A_LOOK =
  /(?:\b(?:backgrounds?|colou?rs?|palette|fonts?|typeface|typography|design|look|feel|style|styling|layout|ui|corners|borders|shadows|gradients?|accents?|spacing|text|headings)|배경색?|색상|색깔|컬러|글꼴|글씨체?|폰트|디자인|스타일|느낌|분위기|레이아웃)$/;

function ownWords(text: string): { name: string; start: number; end: number }[] {
  return LISTS.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap((list) =>
    [...(list[1] ?? '').matchAll(ITEM)].flatMap((item) => {
      const [from, to] = item.indices?.[1] ?? [0, 0];
      const offset = list.indices?.[1]?.[0] ?? 0;
      const name = (item[1] ?? '').trim().replace(FILLER, '').trim().toLowerCase();
      const plausible = /^[\p{L}\p{N}][\p{L}\p{N} '-]{0,39}$/u.test(name) && name.split(' ').length <= MAX_NAME_WORDS;
      const other = !plausible || NOT_A_FEATURE.test(name) || A_LOOK.test(name) || mentionsTechnology(name);
      return other ? [] : [{ name, start: offset + from, end: offset + to }];
    }),
  );
}

/** The features that the user names, in the order written, and those that the user rules out. */
export function namedFeatures(text: string): { named: string[]; ruledOut: Set<string> } {
  const mentions = findMentions(text, TERMS);
  const ruledOut = new Set(mentions.filter((mention) => mention.ruledOut).map(({ term }) => term.name));
  const own = ownWords(text)
    .slice(0, MAX_FEATURES * 5)
    .filter((item) => !mentions.some(({ start, end }) => start < item.end && end > item.start));
  const names = [...mentions.map(({ term, start }) => ({ name: term.name, start })), ...own]
    .sort((a, b) => a.start - b.start)
    .map(({ name }) => name)
    .filter((name) => !ruledOut.has(name));
  return { named: [...new Set(names)].slice(0, MAX_FEATURES), ruledOut };
}
