import { namedFeatures } from './features.ts';
import { findIndustry, type Industry } from './industries.ts';
import { findMentions, words } from './mentions.ts';
import { findName } from './name.ts';
import type { Parse } from './schema.ts';
import { namedStack, parseStack } from './stack.ts';

/** From this many named features on, the industry's usual ones are not added. */
const ENOUGH_FEATURES = 4;

/** Reads a Korean or English description without a model. Never fails: the planner gets the user's own words too. */
export function parseDescription(description: string): Parse {
  const text = description.normalize('NFKC').replaceAll('\r', '');
  const industry = findIndustry(text);
  const projectType = findProjectType(text, industry);
  const isApp = projectType !== 'cli' && projectType !== 'library';
  const { named, ruledOut } = namedFeatures(text);
  const usual = named.length < ENOUGH_FEATURES ? (industry?.features ?? []).filter((name) => !ruledOut.has(name)) : [];
  const features = [...new Set([...named, ...usual])];
  return {
    industry: industry?.name ?? 'general',
    techStack: parseStack(text, isApp),
    features: features.length > 0 ? features : ['CRUD'],
    projectType,
    projectName: findName(text, industry),
  };
}

export const isKorean = (text: string) => /[가-힣]/.test(text.normalize('NFC'));

const TYPES: { type: Parse['projectType']; pattern: RegExp }[] = [
  { type: 'web', pattern: words('web ?(?:app|site)|site|dashboard|웹|사이트|홈페이지|대시보드') },
  { type: 'cli', pattern: words('cli|command[ -]line|terminal (?:tool|app|program)|명령줄|명령행|커맨드\\s?라인') },
  { type: 'library', pattern: words('library|sdk|npm (?:package|module)|라이브러리|npm\\s?패키지') },
  { type: 'mobile', pattern: words('(?:mobile|ios|android) app|flutter|react[ -]?native|모바일\\s?앱|플러터') },
  { type: 'api', pattern: words('api|backend (?:only|service)|microservice|백엔드만') },
];

function findProjectType(text: string, industry: Industry | undefined): Parse['projectType'] {
  // What follows "with" or "using" is a part of the project, not its kind.
  const [head = ''] = text.split(/\b(?:with|using)\b/i, 1);
  const type = findMentions(head, TYPES).find((mention) => !mention.ruledOut)?.term.type ?? 'web';
  if (type === 'library' && industry) return 'web';
  return type === 'api' && namedStack(text).frontend ? 'web' : type;
}
