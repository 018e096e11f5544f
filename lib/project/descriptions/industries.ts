import { findMentions, words } from './mentions.ts';

const industry = (name: string, slug: string, korean: string, alternatives: string, features: string) => ({
  name,
  slug,
  korean,
  pattern: words(alternatives),
  features: features.split(' '),
});

const INDUSTRIES = [
  industry(
    'ecommerce',
    'shop',
    '쇼핑몰',
    'e-?commerce|(?:web|book)?shop|shopping (?:mall|site|app)|(?:online|web|book) ?store|store(?=[.,]| with| for| in|$)|storefront|marketplace|쇼핑|커머스|스토어|마켓|상점|장터|중고\\s?거래',
    'products cart payment orders members search reviews',
  ),
  industry('blog', 'blog', '블로그', 'blog(?:ging)?|cms|블로그', 'posts comments categories tags search'),
  industry(
    'community',
    'community',
    '커뮤니티',
    'community|forum|(?:bulletin|message) board|커뮤니티|게시판',
    'posts comments members likes search',
  ),
  industry(
    'social',
    'social',
    'SNS',
    'social (?:network|media|app)|sns|소셜',
    'profiles posts comments likes follows messages',
  ),
  industry(
    'healthcare',
    'clinic',
    '병원',
    'hospital|clinic|health ?care|medical|병원|의료|진료|치과',
    'patients doctors reservations prescriptions',
  ),
  industry(
    'education',
    'academy',
    '학습',
    'lms|e-?learning|education(?:al)?|academy|school|course platform|교육|학원|학습|온라인\\s?강의',
    'courses enrollments quizzes members',
  ),
  industry(
    'food',
    'food-delivery',
    '음식 배달',
    'food (?:delivery|ordering)|delivery app|배달',
    'restaurants menus orders payment reviews',
  ),
  industry('realestate', 'real-estate', '부동산', 'real[ -]estate|부동산', 'listings search inquiries members'),
  industry(
    'finance',
    'ledger',
    '가계부',
    'finance|fintech|banking|expenses?|accounting|가계부|금융|회계|장부',
    'transactions categories budgets statistics',
  ),
  industry('crm', 'crm', '고객 관리', 'crm|고객\\s?관리', 'customers deals schedule notes'),
  industry(
    'logistics',
    'inventory',
    '재고 관리',
    'warehouse|logistics|inventory (?:app|system|manage\\w+|tracker)|물류|창고|재고\\s?관리',
    'products inventory orders suppliers',
  ),
  industry(
    'library',
    'lending-library',
    '도서관',
    '(?:lending|public|book) library|library (?:management|system|loans?)|도서관',
    'books members loans search',
  ),
  industry(
    'booking',
    'booking',
    '예약',
    '(?:booking|reservation|appointment)s? (?:app|site|system|service|platform)|hotel|예약\\s?(?:시스템|사이트|앱|서비스|플랫폼)|호텔|숙박',
    'reservations schedule members payment notifications',
  ),
  industry(
    'productivity',
    'todo',
    '할 일',
    'to-?do|task (?:manager|tracker|management)|kanban|project management|할\\s?일|투두|칸반|일정\\s?관리',
    'tasks projects tags',
  ),
];

export type Industry = (typeof INDUSTRIES)[number];

export const industryNamed = (name: string) => INDUSTRIES.find((candidate) => candidate.name === name);

/** English puts the thing itself first ("a blog for my shop"); Korean puts it last in its sentence. */
export function findIndustry(text: string): Industry | undefined {
  const all = findMentions(text, INDUSTRIES).filter((mention) => !mention.ruledOut);
  // Every trade takes bookings, so that says least.
  const trades = all.filter(({ term }) => term.name !== 'booking');
  const mentions = trades.length > 0 ? trades : all;
  const [first] = mentions;
  if (!first || !/[가-힣]/.test(text.slice(first.start, first.end))) return first?.term;
  const clauseEnd = first.end + text.slice(first.end).search(/[.,!?:\n]|만들|에 |$/);
  return mentions.findLast((mention) => mention.start < clauseEnd)?.term;
}

export const INDUSTRY_NAMES = ['general', ...INDUSTRIES.map(({ name }) => name)];
