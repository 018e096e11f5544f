const VERBS =
  /^(?:[\w-]+:)?(?:publish|deploy|release|upload|push)(?:[:_-][\w:-]+)?$|^publishTo|^\S*(?:deploy|publish|release)[\w-]*\.(?:sh|bash)$/i;
const PROGRAMS =
  /^(?:vercel|netlify|flyctl|fly|heroku|kubectl|gh|gh-pages|scp|ssh|aws|gcloud|gsutil|az|twine|codecov|coveralls|semantic-release|release-it|goreleaser|ansible-playbook|surge|sendmail)$/;
const PHRASES =
  /\b(?:terraform|tofu|pulumi|helm) (?:apply|up|upgrade|install|destroy)\b|\bcurl\b.* (?:-X ?(?:POST|PUT|DELETE)|-T|--upload-file)\b/;
/** These only bring a database to its schema, or pick a kind of build. */
const HARMLESS =
  /\b(?:prisma \w+|drizzle-kit) (?:push|deploy)\b|--(?:config|profile|preset|mode)[= ]release\b|\b(?:echo|printf) [^;&|\n]*|(?:^|\s)#.*/gim;

/**
 * Whether a script publishes, deploys or sends anything, as far as its words show. This does not use the parser, which
 * would pass over commands in quotes and those after a syntax error.
 */
export function actsOutside(script: string): boolean {
  const text = script.replace(HARMLESS, '');
  return (
    PHRASES.test(text) ||
    text.split(/[;&|\n()]+/).some((step) => {
      const typed = (step.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(/["']/g, ''));
      const words = typed.filter((word) => !/^(?:\w+=|-|npx$|bunx$|sudo$|exec$|then$)/.test(word));
      return PROGRAMS.test(words[0] ?? '') || words.some((word) => VERBS.test(word));
    })
  );
}
