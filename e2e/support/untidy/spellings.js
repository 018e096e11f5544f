// The many ways in which a model writes one thing.
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const list = (value) => (Array.isArray(value) ? `[${value.join(', ')}]` : value);
const lines = (fields, line) => Object.entries(fields).map(line).join('\n');

export const frontMatter = ({ pick }, fields) =>
  pick([
    `---\n${lines(fields, ([name, value]) => `${name}: ${list(value)}`)}\n---`,
    `---\n${JSON.stringify(fields, null, 2)}\n---`,
    `---\n${lines(fields, ([name, value]) => `"${name}": ${JSON.stringify(value)}`)}\n---`,
    `# ${fields.title}\n\n\`\`\`yaml\n${lines(fields, ([name, value]) => `${name.replace('On', '_on')}: ${list(value)}`)}\n\`\`\``,
    `---\n${lines(fields, ([name, value]) => `${capital(name)}:${Array.isArray(value) ? value.map((item) => `\n  * ${item}`).join('') : ` ${value}`}`)}\n---`,
  ]);

export const keyAsDependency = ({ pick }, key) =>
  pick([key, `${key}.md`, key.slice(0, 2), key.slice(3), `Task ${key[1]}`]);

export const scenarioHeading = ({ pick }) =>
  pick([
    (number, title) => `## QA-0${number} ${title}`,
    (number, title) => `### ${number}. [QA-${number}] – ${title}`,
    (number, title) => `## Scenario ${number}: ${title}`,
    (number, title) => `**QA-0${number}: ${title}**`,
    (number, title) => `## ${title} (QA-0${number})`,
  ]);

export const specTitle = ({ pick }, number, title) =>
  pick([`QA-0${number} ${title}`, `[qa-${number}] ${title}`, `${title} (QA-0${number})`, `${title} @QA-0${number}`]);

export const ticked = ({ pick }, step) =>
  pick([`- [x] ${step}`, `* [X] ${step} (done)`, `- ✅ ${step}`, `- [ ] ${step} ✅`, `- [✓] ~~${step}~~`]);

export function json({ pick }, value) {
  const clean = JSON.stringify(value, null, 2);
  return pick([
    clean,
    `\`\`\`json\n${clean}\n\`\`\`\n`,
    `Here is my answer:\n\n${clean}\n\nI hope that helps.`,
    clean.replace(/\n\}$/, ', // that is all\n}'),
    clean.replace(/"(\w+)":/g, (_, key) => `${capital(key)}:`),
    `\ufeff${clean.replaceAll('\n', '\r\n')}`,
  ]);
}

const WORDS = {
  APPROVED: ['APPROVED', 'approved', 'Approve'],
  NEEDS_REVISION: ['NEEDS_REVISION', 'needs revision', 'changes-requested'],
  major: ['major', 'Major', 'high'],
  minor: ['minor', 'nit', 'LOW'],
  code: ['code', 'app', 'Implementation'],
  test: ['test', 'Tests', 'spec'],
};
export const word = ({ pick }, meant) => pick(WORDS[meant]);

/** The same code, as another formatter would leave it. */
export const reformatted = ({ pick }, code) =>
  pick([
    () => code.replaceAll("'", '"'),
    () => code.replace(/^ +/gm, (spaces) => spaces + spaces),
    () => code.replace(/, (?=[[(\w'])/g, ',\n  '),
  ])();
