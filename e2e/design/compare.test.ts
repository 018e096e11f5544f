import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { parseFigmaLink } from '../../lib/project/browser/figma/link.ts';
import { fileOf, SIGN_IN, serverOf, styled } from '../support/designs.ts';
import { FRAME_PAGE, LINK, mcpFigma, restFigma } from '../support/figma.ts';
import { cleanEnv, tempDir } from '../support/sandbox.ts';
import { CLI } from '../support/zeus.ts';

async function compare(args, env = {}) {
  const options = { env: cleanEnv(env), extendEnv: false, reject: false };
  const { exitCode, stdout } = await execa(process.execPath, [CLI, 'compare', '--json', ...args], options);
  return { exitCode, ...JSON.parse(stdout) };
}

const refusal = (cause) => ({ exitCode: 2, error: { detail: expect.stringMatching(cause) } });

test('an HTML file against a URL, with the diff image', async () => {
  const url = await serverOf((_, response) =>
    response.setHeader('content-type', 'text/html').end(styled(SIGN_IN, '#go { background: red }')),
  );
  const diff = join(tempDir(), 'diff.png');
  const result = await compare([fileOf('기준 #1.html', SIGN_IN), url, '--diff', diff, '--viewport', '800x700']);

  expect(result).toMatchObject({
    exitCode: 0,
    regions: [{ element: { name: '#go' } }],
    differences: [{ name: '#go' }],
  });
  expect(result.contentRate < result.pixelRate && result.pixelRate < 100 && result.domRate < 100).toBe(true);
  const { x, y } = result.regions[0];
  expect([
    ...(await sharp(diff)
      .extract({ left: x + 10, top: y + 10, width: 1, height: 1 })
      .raw()
      .toBuffer()),
  ]).toEqual([229, 32, 46, 255]);
});

test('bad input is refused with its cause', async () => {
  const page = fileOf('page.html', SIGN_IN);
  const [huge, heavy, cut] = ['huge.png', 'heavy.png', 'cut.png'].map((name) => fileOf(name, ''));
  const plain = (width, height) => sharp({ create: { width, height, channels: 3, background: 'white' } }).png();
  await plain(8000, 6251).toFile(huge);
  truncateSync(heavy, 25 * 1024 * 1024 + 1);
  writeFileSync(cut, (await plain(500, 500).toBuffer()).subarray(0, 200));
  const url = await serverOf((request, response) => {
    if (request.url === '/gone') response.writeHead(404).end();
    if (request.url === '/a.svg') response.setHeader('content-type', 'image/svg+xml').end('<svg/>');
  });
  const cases = [
    [[fileOf('notes.png', 'words'), page], /notes.png is not a PNG, JPEG or WebP/],
    [[cut, page], /cut.png is damaged/],
    [[huge, page], /8000 × 6251 pixels.*50 megapixels/],
    [[heavy, page], /larger than 25 MB/],
    [[page, 'nowhere.png'], /There is no file .*nowhere.png/],
    [['https://www.figma.com/design/Key123/Club', page], /names no frame/],
    [[`${url}/a.svg`, page], /is an image, not a page/],
    [[`${url}/gone`, page], /gone answers with the status 404/],
    [[`${url}/never`, page, '--timeout', '1'], /never did not finish loading within 1 s/],
  ];
  for (const [args, cause] of cases) expect(await compare(args)).toMatchObject(refusal(cause));
});

test.each([
  ['https://www.figma.com/design/Key/Name?node-id=1-2&m=dev', 'Key', '1:2'],
  ['https://figma.com/file/Key/Name?node-id=10%3A25', 'Key', '10:25'],
  ['figma.com/proto/Key?node-id=3-4', 'Key', '3:4'],
  ['https://www.figma.com/design/Key/branch/Branch/Name?node-id=I1-2%3B3-4', 'Branch', 'I1:2;3:4'],
])('the Figma link %s', (link, fileKey, nodeId) => {
  expect(parseFigmaLink(link)).toEqual({ fileKey, nodeId });
});

test("Figma's REST API: a short 429 is waited out, the layers match the page, and the frame is fetched once", async () => {
  const figma = await restFigma();
  const env = { ...figma.env, ZEUS_HOME: tempDir() };
  figma.limits.push('1');
  const same = await compare([LINK, fileOf('page.html', FRAME_PAGE)], env);
  expect(same).toMatchObject({ domRate: 100, differences: [] });
  expect(same.pixelRate).toBeGreaterThan(98);

  const { differences } = await compare(
    [LINK, fileOf('page.html', FRAME_PAGE.replace('#111111', 'red').replace(/<svg.*svg>/, ''))],
    env,
  );
  expect(differences).toMatchObject([
    { kind: 'missing', name: 'Icon (1:6)' },
    { text: 'Sign in', changes: [{ property: 'color', expected: '#111111', actual: '#ff0000' }] },
  ]);
  expect(figma.requests).toEqual(['/v1/files/Key123/nodes', '/v1/files/Key123/nodes', '/v1/images/Key123']);
});

test("Figma's REST API: each refusal is named", async () => {
  const figma = await restFigma();
  const ask = (link, env = {}) => compare([link, fileOf('page.html', '')], { ...figma.env, ...env });
  expect(await ask(LINK, { ZEUS_FIGMA_TOKEN: 'wrong' })).toMatchObject(refusal(/refused the token.*403 Invalid token/));
  expect(await ask(LINK.replace('Key123', 'Other'))).toMatchObject(refusal(/no file Other/));
  expect(await ask(LINK.replace('1-2', '9-9'))).toMatchObject(refusal(/no frame 9:9/));
  expect(await ask(LINK.replace('1-2', '0-1'))).toMatchObject(refusal(/whole page/));
  figma.isBlank = true;
  expect(await ask(LINK)).toMatchObject(refusal(/could not render the frame 1:2/));
  figma.limits.push('396000');
  expect(await ask(LINK)).toMatchObject(refusal(/allows more in 110 h 0 min.*a month/));
});

test.each([false, true])("Figma's MCP server, which takes a file key: %s", async (takesFileKey) => {
  const figma = await mcpFigma({ takesFileKey });
  const result = await compare([LINK, fileOf('page.html', FRAME_PAGE.replace('Sign in', 'Log in'))], figma.env);

  expect(result).toMatchObject({
    scale: takesFileKey ? 0.75 : 1,
    differences: [{ changes: [{ property: 'text', expected: 'Sign in', actual: 'Log in' }] }],
  });
  expect(result.pixelRate).toBeGreaterThan(98);
  const given = { nodeId: '1:2', ...(takesFileKey && { fileKey: 'Key123' }) };
  const folder = !takesFileKey && { dirForAssetWrites: expect.stringMatching(/^\/.*figma-assets$/) };
  expect(figma.calls).toEqual([
    ['get_metadata', given],
    ['get_design_context', { ...given, ...folder }],
    ['get_screenshot', given],
  ]);
  expect(await compare([LINK.replace('1-2', '9-9'), fileOf('page.html', '')], figma.env)).toMatchObject(
    refusal(takesFileKey ? /No node could be found/ : /No node could be found[\s\S]*only the file in its active tab/),
  );
});
