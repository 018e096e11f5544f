import type { Section } from '../../../core/rules/state/task.ts';

type Assignment = Pick<Section, 'specialty' | 'tier'>;

const GENERAL: Assignment = { specialty: 'general-purpose', tier: 'standard' };
const TYPESCRIPT = /\.[cm]?tsx?$/;

/** The first kind of work that a text names wins. Where it names none, the files decide. */
const KINDS: (Assignment & { words: RegExp; files?: RegExp })[] = [
  {
    ...GENERAL,
    tier: 'deep',
    words:
      /architect|design decision|\bADR\b|^(design|decide|choose)\b(?!.*\b(page|screen|logo|icon))|아키텍처|(?<!화면 |UI )설계|구조 결정/i,
  },
  { ...GENERAL, words: /\bhooks?\b|\buse[A-Z]\w+|훅/, files: /(^|\/)use[A-Z-][^/]*$/ },
  {
    specialty: 'frontend-developer',
    tier: 'standard',
    words:
      /\b(UI|components?|pages?|screens?|forms?|modal|dialog|buttons?|layout)\b(?!.*\b(API|endpoint|types)\b)|(화면|컴포넌트|페이지(?!네이션)|모달|버튼|레이아웃|(^| )폼)(?!.*(API|타입))/i,
    files: /\.([jt]sx|vue|svelte|astro|s?css|html)$/,
  },
  {
    specialty: 'typescript-pro',
    tier: 'standard',
    words: /\b(types|typings?|generics?|type (definitions?|guards?))\b|\btype$|타입(?! ?(체크|검사|스크립트))|제네릭/i,
    files: /(\.d|(^|[/.])types?)\.ts$|(^|\/)types\/.*\.ts$/,
  },
  { ...GENERAL, words: /\b(API|endpoints?|services?|logic)\b|엔드포인트|서비스|로직/i },
  {
    ...GENERAL,
    tier: 'fast',
    words:
      /\b(config(ure|uration)?|set ?up|scaffold\w*|boilerplate|initiali[sz]e|project structure|README)\b|(설정|세팅|구성|초기화|설치)$|보일러플레이트|스캐폴/i,
    files: /(\.config\.\w+|\.(json|ya?ml|toml|md)|(^|\/)(\.[^/]+|Dockerfile))$/,
  },
];

/** The specialty and tier of an item, from its title, else its files, else its goal. */
export function assign(title: string, goal: string, files: string[]): Assignment {
  const typed = files.length === 0 || files.some((file) => TYPESCRIPT.test(file));
  const kinds = KINDS.filter(({ specialty }) => typed || specialty !== 'typescript-pro');
  const named = (text: string) => kinds.find(({ words }) => words.test(text.replace(/\S*[/.]\w\S*/g, '').trim()));
  const byFiles = kinds.find((kind) => files.length > 0 && files.every((file) => kind.files?.test(file)));
  const { specialty, tier } = named(title) ?? byFiles ?? named(goal) ?? GENERAL;
  return { specialty, tier };
}
