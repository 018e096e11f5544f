import { koreanLabel } from '../../../project/descriptions/features.ts';
import { industryNamed } from '../../../project/descriptions/industries.ts';
import { isKorean, parseDescription } from '../../../project/descriptions/parse.ts';

const WORDS = {
  en: {
    base: 'Server, storage and page',
    records: 'Records',
    name: 'Name',
    notes: 'Notes',
    price: 'Price',
    amount: 'Amount',
    quantity: 'Quantity',
    rating: 'Rating',
    date: 'Date',
    email: 'Email',
    add: 'Add',
    edit: 'Edit',
    delete: 'Delete',
    save: 'Save',
    cancel: 'Cancel',
    search: 'Search',
    empty: 'Nothing here yet. Add the first record.',
    noMatch: 'Nothing matches your search.',
    confirmDelete: 'Delete this record?',
    failed: 'That did not work. Please try again.',
    required: 'This field is required.',
    invalid: 'This value is not valid.',
    tooLong: 'This text is too long.',
  },
  ko: {
    base: '서버, 저장소, 화면',
    records: '기록',
    name: '이름',
    notes: '메모',
    price: '가격',
    amount: '금액',
    quantity: '수량',
    rating: '평점',
    date: '날짜',
    email: '이메일',
    add: '추가',
    edit: '수정',
    delete: '삭제',
    save: '저장',
    cancel: '취소',
    search: '검색',
    empty: '아직 기록이 없습니다. 첫 기록을 추가해 보세요.',
    noMatch: '검색 결과가 없습니다.',
    confirmDelete: '이 기록을 삭제할까요?',
    failed: '처리하지 못했습니다. 다시 시도해 주세요.',
    required: '필수 항목입니다.',
    invalid: '올바른 값이 아닙니다.',
    tooLong: '내용이 너무 깁니다.',
  },
};

const ASSUMED = {
  en: ['Each feature that the parser found is a plain list of records.', 'There is one user, who does not sign in.'],
  ko: ['파서가 찾은 기능은 모두 단순한 기록 목록입니다.', '사용자는 한 명이며 로그인하지 않습니다.'],
};

/** Every record has a name and notes. These fields are added for the features that they suit. */
const EXTRA_FIELDS = [
  { key: 'price', type: 'number', features: ['products', 'menus', 'listings', 'courses'] },
  { key: 'amount', type: 'number', features: ['payment', 'orders', 'transactions', 'budgets', 'invoices', 'deals'] },
  { key: 'quantity', type: 'number', features: ['cart', 'inventory', 'products'] },
  { key: 'rating', type: 'number', features: ['reviews'] },
  { key: 'date', type: 'date', features: ['orders', 'reservations', 'schedule', 'tasks', 'transactions', 'loans'] },
  { key: 'email', type: 'email', features: ['members', 'customers', 'patients', 'suppliers', 'profiles'] },
] as const;

const twoDigits = (number: number) => String(number).padStart(2, '0');
const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The app that the starter makes of a description. The same description always gives the same one. */
export function blueprintOf(description: string, parse = parseDescription(description)) {
  const lang = isKorean(description) ? 'ko' : 'en';
  const words = WORDS[lang];
  const slugs = parse.features.map((name) => (name === 'CRUD' ? 'records' : name.replace(/[ ']+/g, '-')));
  const features = parse.features.map((name, index) => {
    const usable = /^[a-z][a-z0-9-]*$/.test(slugs[index] ?? '') && slugs.indexOf(slugs[index] ?? '') === index;
    const slug = (usable && slugs[index]) || `feature_${index + 1}`;
    const extras = EXTRA_FIELDS.filter((field) => (field.features as readonly string[]).includes(name));
    return {
      slug,
      feature: name === 'CRUD' ? words.records : name,
      order: index + 1,
      label: name === 'CRUD' ? words.records : lang === 'ko' ? koreanLabel(name) : capitalised(name),
      task: `${twoDigits(index + 2)}-${slug}`,
      scenario: `QA-${twoDigits(index + 1)}`,
      fields: [
        { key: 'name', label: words.name, type: 'text', required: true },
        ...extras.map(({ key, type }) => ({ key, label: words[key], type, required: false })),
        { key: 'notes', label: words.notes, type: 'text', required: false },
      ],
    };
  });
  const industry = industryNamed(parse.industry);
  const unnamed = lang === 'ko' && industry?.slug === parse.projectName;
  const title = unnamed ? industry.korean : capitalised(parse.projectName.replaceAll('-', ' '));
  return { name: parse.projectName, title, lang, words, features, assumed: ASSUMED[lang] };
}

export type Blueprint = ReturnType<typeof blueprintOf>;
