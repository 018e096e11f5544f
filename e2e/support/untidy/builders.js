// The roles that write files.
import { git, read, write } from './files.js';
import { codeOf, DEFECTS, FEATURES, headingOf, LINT_ERRORS, SKELETON, testOf } from './shop.js';
import { frontMatter, json, keyAsDependency, reformatted, scenarioHeading, specTitle, ticked } from './spellings.js';

const isCorrecting = ({ prompt }) => prompt.includes('## Correct your output');

function planner(turn) {
  const { prompt, tends, pick } = turn;
  const orderFile = /docs\/zeus\/order-\w+\.json/.exec(prompt)?.[0];
  if (orderFile) {
    const [, key] = /<task key="(.*?)">\n[^<]*Cart/.exec(prompt);
    const entry = {
      key: tends('names a task wrongly', isCorrecting(turn) ? 0.05 : 0.2) ? 'cart' : key,
      files: ['features/cart.js'],
    };
    return write(orderFile, json(turn, { tasks: [entry] }));
  }
  const save = (path, text) =>
    write(`docs/zeus/${path}`, tends('writes CRLF', 0.1) ? text.replaceAll('\n', '\r\n') : text);
  const isVague = !prompt.includes('which currency') && tends('leaves a point open', 0.15);
  save('claude-plan.md', `# Plan\n\nA Node server with one file per page.${isVague ? '' : ' Totals are in won.'}\n`);
  const asked = FEATURES.map((feature) => `- ${feature}: "${feature}"\n`).join('');
  write('docs/zeus/claude-brief.md', `Pages: yes\nKeeps data: no\nAccounts: no\n\n## Behaviours\n\n${asked}`);
  const steps = '- [ ] Write the page\n- [ ] Test it\n';
  save(
    'sections/01-base.md',
    `${frontMatter(turn, { title: 'Skeleton', files: ['server.js'] })}\n\n- [ ] Write the server\n`,
  );
  for (const [index, feature] of FEATURES.entries()) {
    const slips = tends('writes what is not plain', isCorrecting(turn) ? 0.02 : 0.08);
    const fields = {
      title: `${feature}: list and detail`,
      files: [`features/${feature}.js`, `app/${feature}/[id]/page.tsx`],
      dependsOn: [keyAsDependency(turn, '01-base')],
      tier: pick(['fast', 'Standard', 'medium']),
      ...(slips && pick([{ tier: 'it depends' }, { dependsOn: ['00-setup'] }])),
    };
    save(`sections/0${index + 2}-${feature}.md`, `${frontMatter(turn, fields)}\n\n${steps}`);
  }
  const heading = scenarioHeading(turn);
  const scenario = (feature, index) =>
    `${heading(index + 1, `Shows ${feature}`)}\n\n${pick(['Feature:', '- **Feature:**'])} ${feature}\n\nOpen /${feature}, and see "${headingOf(feature)}".\n`;
  save('claude-qa-scenarios.md', `# Scenarios\n\n${FEATURES.map(scenario).join('\n')}`);
  if (tends('leaves stray files', 0.3)) write(pick(['docs/zeus/sections/README.md', 'PLAN.md']), '# The tasks\n');
}

function firstDraft({ tends, below }, feature) {
  const defects = Object.entries(DEFECTS).filter(([name]) => tends(`leaves a defect: ${name}`, 0.2));
  const errors = tends('needs several rounds', 0.35) ? Object.values(LINT_ERRORS).slice(below(3)) : [];
  return defects.reduce((code, [, [right, wrong]]) => code.replace(right, wrong), codeOf(feature)) + errors.join('\n');
}

/** Only what the prompt complains of, and of the lint errors only one. */
function mended({ prompt, tends }, code) {
  const told =
    prompt.split(/^## (?:The last attempt failed|The review sent your work back)/m)[1]?.split('## Where the work')[0] ??
    '';
  const rule = Object.keys(LINT_ERRORS).find((name) => told.includes(`error ${name}`));
  const owed = [
    /total of \w+ is wrong/.test(told) && 'sum',
    /negative/.test(told) && (told.includes('The architect says') || !tends('overlooks a finding', 0.15)) && 'negative',
  ];
  return owed
    .filter(Boolean)
    .reduce(
      (rest, name) => rest.replace(DEFECTS[name][1], DEFECTS[name][0]),
      rule ? code.replace(LINT_ERRORS[rule], '') : code,
    );
}

function tidyUpBadly(turn) {
  const { tends, pick, title } = turn;
  if (tends('leaves stray files', 0.25))
    write(pick(['NOTES.md', 'debug.log', 'server.js.bak', 'tmp/try.mjs']), `// ${title}\n`);
  const neighbour = pick(['server.js', 'money.js', 'test/money.test.js']);
  if (read(neighbour) && tends("reformats a neighbour's file", 0.2))
    write(neighbour, reformatted(turn, read(neighbour)));
  if (!tends('commits by itself', 0.25)) return;
  if (turn.chance(0.3)) git('checkout', '--quiet', '-B', `feature/${process.env.ZEUS_TASK}`);
  git('add', '--all');
  git('commit', '--quiet', '--allow-empty', '-m', 'feat: work in progress');
}

function implementer(turn) {
  const { prompt, title, tends } = turn;
  const feature = FEATURES.find((name) => title.toLowerCase().includes(name));
  const path = `features/${feature}.js`;
  const stops = !read(path) && prompt.includes('- [ ] Test it') && tends('stops early', 0.35);
  if (!feature) for (const [file, text] of Object.entries(SKELETON)) write(file, read(file) || text);
  else {
    write(path, read(path) ? mended(turn, read(path)) : firstDraft(turn, feature));
    if (!stops) write(`test/${feature}.test.js`, testOf(feature));
  }
  const [section] = /docs\/zeus\/sections\/[^`]+\.md/.exec(prompt);
  const open = stops ? /- \[ \] (Write the \w+)$/gm : /- \[ \] (Write the \w+|Test it)$/gm;
  if (!tends('forgets to tick', 0.12))
    write(
      section,
      read(section).replace(open, (_, step) => ticked(turn, step)),
    );
  tidyUpBadly(turn);
}

function tester(turn) {
  const { prompt, tends, pick } = turn;
  const isFirst = prompt.includes('Turn its QA scenarios');
  for (const [index, feature] of FEATURES.entries()) {
    const [path = `e2e/zeus/${feature}.${pick(['spec', 'spec', 'test'])}.ts`] = ['spec', 'test']
      .map((kind) => `e2e/zeus/${feature}.${kind}.ts`)
      .filter(read);
    if (read(path)) {
      if (!isFirst && new RegExp(`tests of [^.]*QA-0${index + 1}`).test(prompt))
        write(path, read(path).replace('<h1>My ', '<h1>Your '));
    } else if (isCorrecting(turn) || index === 0 || !tends('leaves a scenario out', 0.1)) {
      const expected = tends('writes a wrong test', 0.06) ? `My ${feature}` : headingOf(feature);
      const body = `expect(await (await request.get('/${feature}')).text()).toContain('<h1>${expected}</h1>');`;
      write(
        path,
        `import { expect, test } from '@playwright/test';\n\ntest('${specTitle(turn, index + 1, 'shows it')}', async ({ request }) => {\n  ${body}\n});\n`,
      );
    }
  }
}

function healer(turn) {
  const broken = FEATURES.map((feature) => `features/${feature}.js`).filter((path) =>
    read(path).includes(DEFECTS.heading[1]),
  );
  for (const path of turn.tends('needs several rounds', 0.4) ? broken.slice(0, 1) : broken)
    write(path, read(path).replace(DEFECTS.heading[1], DEFECTS.heading[0]));
  if (turn.tends('leaves stray files', 0.2)) write('debug.log', 'healed\n');
}

export const builders = { planner, implementer, tester, healer };
