import { findMentions, words } from './mentions.ts';
import type { Parse } from './schema.ts';

type Stack = Parse['techStack'];

/** A `vague` name (a language) gives way to a framework; a null name is the layer itself, as in "no database". */
const tech = (group: keyof Stack, name: string | null, alternatives: string, vague = false) => ({
  group,
  name,
  vague,
  pattern: words(alternatives),
});

/** "Spring" alone is a season, unless it stands where a technology does: after "with" or "Java", before "+" or "backend". */
const BARE_SPRING =
  '(?<=(?:with|using|use|java|kotlin|react|vue|angular|svelte)(?:,| and)? |[+/:] ?)spring(?! (?!and|for|or|on)[a-z])|spring(?= (?:backend|server|api|data|jpa)|\\s?[+/가-힣])';

const TECHNOLOGIES = [
  tech('frontend', 'Next.js', 'next\\.?\\s?js|넥스트'),
  tech('frontend', 'Nuxt', 'nuxt(?:\\.?js)?'),
  tech('frontend', 'React Native', 'react[ -]?native|리액트\\s?네이티브'),
  tech('frontend', 'React', 'react(?:\\.?js)?(?! to\\b)|리액트|리엑트'),
  tech('frontend', 'Vue', 'vue(?:\\.?js|[23])?|(?<![가-힣])뷰(?=[\\s+,.]|로|랑|와|$)'),
  tech('frontend', 'Svelte', 'svelte(?:kit)?|스벨트'),
  tech('frontend', 'Angular', 'angular(?:js)?|앵귤러'),
  tech('frontend', 'Flutter', 'flutter|플러터'),
  tech(
    'backend',
    'Spring Boot',
    `spring[ -]?(?:boot|mvc|framework)|${BARE_SPRING}|스프링(?:\\s?부트)?(?!\\s?(?:노트|클러|캠프))`,
  ),
  tech('backend', 'NestJS', 'nest\\.?js|네스트'),
  tech('backend', 'Express', 'express(?:\\.?js)?(?! (?:delivery|shipping|checkout))|익스프레스'),
  tech('backend', 'Fastify', 'fastify'),
  tech('backend', 'Django', 'django|(?<![가-힣])장고'),
  tech('backend', 'FastAPI', 'fast ?api'),
  tech('backend', 'Flask', 'flask|플라스크'),
  tech('backend', 'Rails', '(?:ruby on )?rails|레일즈'),
  tech('backend', 'Laravel', 'laravel|라라벨'),
  tech('backend', 'ASP.NET', 'asp\\.net|\\.net|dotnet|닷넷'),
  tech(
    'backend',
    'Go',
    'golang|고랭|go(?= (?:service|backend|server|api|cli)|\\s?[+로]|\\s?언어)|(?<=in |\\+ ?|using )go',
  ),
  tech('backend', 'Node.js', 'node(?:\\.?js)?|노드', true),
  tech('backend', 'Python', 'python|파이썬', true),
  tech('backend', 'Java', 'java|자바(?!\\s?스크립트)', true),
  tech('backend', 'Kotlin', 'kotlin|코틀린', true),
  tech('backend', 'Rust', 'rust|(?<![가-힣])러스트', true),
  tech('backend', 'PHP', 'php', true),
  tech('db', 'PostgreSQL', 'postgre(?:s|sql)?|포스트그레(?:스|스큐엘)?'),
  tech('db', 'MySQL', 'mysql'),
  tech('db', 'MariaDB', 'maria ?db|마리아\\s?(?:db|디비)'),
  tech('db', 'MongoDB', 'mongo(?: ?db)?|몽고(?:\\s?db|디비)?'),
  tech('db', 'SQLite', 'sqlite3?'),
  tech('db', 'Oracle', 'oracle|오라클'),
  tech('db', 'Supabase', 'supabase|수파베이스'),
  tech('db', 'Firebase', 'firebase|firestore|파이어베이스'),
  tech('db', null, 'database|db|데이터베이스|디비'),
];

const namesOf = (part: keyof Stack) => TECHNOLOGIES.flatMap(({ group, name }) => (group === part && name) || []);
export const TECHNOLOGY_NAMES = { frontend: namesOf('frontend'), backend: namesOf('backend'), db: namesOf('db') };

/** The usual databases of a backend, best first. */
const USUAL_DATABASES: Record<string, string[]> = {
  Laravel: ['MySQL', 'PostgreSQL', 'SQLite'],
  PHP: ['MySQL', 'PostgreSQL', 'SQLite'],
  Flask: ['SQLite', 'PostgreSQL', 'MySQL'],
};
const MOST_USUAL = ['PostgreSQL', 'MySQL', 'SQLite'];

export const mentionsTechnology = (text: string) => findMentions(text, TECHNOLOGIES).length > 0;

function read(text: string) {
  const mentions = findMentions(text, TECHNOLOGIES);
  const ruledOut = new Set(mentions.filter((mention) => mention.ruledOut).map(({ term }) => term.name));
  const wanted = mentions.map(({ term }) => term).filter(({ name }) => name !== null && !ruledOut.has(name));
  const pick = (group: keyof Stack) => {
    const named = wanted.filter((term) => term.group === group);
    return (named.find((term) => !term.vague) ?? named[0])?.name ?? null;
  };
  return { named: { frontend: pick('frontend'), backend: pick('backend'), db: pick('db') }, ruledOut };
}

/** Only what the user asked for by name. */
export const namedStack = (text: string): Stack => read(text).named;

export function parseStack(text: string, storesData: boolean): Stack {
  const { named, ruledOut } = read(text);
  if (named.db || !named.backend || !storesData || ruledOut.has(null)) return named;
  const usual = USUAL_DATABASES[named.backend] ?? MOST_USUAL;
  return { ...named, db: usual.find((name) => !ruledOut.has(name)) ?? null };
}
