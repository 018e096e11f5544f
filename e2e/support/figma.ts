// Stand-ins for Figma's REST API and MCP server, with one frame: a heading, a button, an icon and a hidden layer.
import { json } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import sharp from 'sharp';
import { z } from 'zod';
import { serverOf } from './designs.ts';

export const LINK = 'https://www.figma.com/design/Key123/Club?node-id=1-2&t=abc';
const TOKEN = 'figd_dummy';

/** The page that the frame is a design of. */
export const FRAME_PAGE = `<!doctype html><body style="margin:0;background:#f3f4f6;font:16px/20px Inter,sans-serif">
<div style="padding:40px"><h1 style="margin:0;font:700 24px/30px Inter,sans-serif;color:#111111">Sign in</h1>
<button style="display:block;margin:20px 0;width:200px;height:40px;border:0;border-radius:8px;font:inherit;background:#2563eb;color:#fff">Continue</button>
<svg width="24" height="24" style="display:block"><circle cx="12" cy="12" r="12"/></svg></div>`;

const solid = (hex) => [
  {
    type: 'SOLID',
    color: { ...Object.fromEntries([...'rgb'].map((name, at) => [name, Buffer.from(hex, 'hex')[at] / 255])), a: 1 },
  },
];
const node = (id, type, name, [x, y, width, height], rest = {}) => ({
  id,
  type,
  name,
  absoluteBoundingBox: { x: x + 900, y: y - 50, width, height },
  ...rest,
});
const text = (characters, fontSize, fontWeight, hex) => ({
  characters,
  fills: solid(hex),
  style: { fontFamily: 'Inter', fontSize, fontWeight },
});

const FRAME = node('1:2', 'FRAME', 'Login', [0, 0, 400, 300], {
  fills: solid('f3f4f6'),
  children: [
    node('1:3', 'TEXT', 'Title', [40, 40, 320, 30], text('Sign in', 24, 700, '111111')),
    node('1:4', 'FRAME', 'Button', [40, 90, 200, 40], {
      fills: solid('2563eb'),
      cornerRadius: 8,
      children: [node('1:5', 'TEXT', 'Continue', [105, 100, 70, 20], text('Continue', 16, 400, 'ffffff'))],
    }),
    node('1:6', 'GROUP', 'Icon', [40, 150, 24, 24], { children: [node('1:7', 'VECTOR', 'Dot', [40, 150, 24, 24])] }),
    node('1:8', 'TEXT', 'Old', [40, 200, 80, 20], { ...text('Old', 16, 400, '111111'), visible: false }),
  ],
});

const OUTLINE = `Currently selected nodes:\n- 1:2: Login\n
<frame id="1:2" name="Login" x="900" y="-50" width="400" height="300">
  <text id="1:3" name="Title" x="40" y="40" width="320" height="30" />
  <frame id="1:4" name="Button &amp; label" x="40" y="90" width="200" height="40">
    <text id="1:5" name="Continue" x="65" y="10" width="70" height="20" />
  </frame>
  <frame id="1:6" name="Icon" x="40" y="150" width="24" height="24"><vector id="1:7" name="Dot" x="0" y="0" width="24" height="24" /></frame>
  <text id="1:8" name="Old" x="40" y="200" width="80" height="20" hidden="true" />
</frame>`;

/** The frame without its letters, which no two renderers draw alike. */
const picture = (width = 400) =>
  sharp(
    Buffer.from(
      '<svg width="400" height="300"><rect width="400" height="300" fill="#f3f4f6"/><rect x="40" y="90" width="200" height="40" rx="8" fill="#2563eb"/><circle cx="52" cy="162" r="12"/></svg>',
    ),
  )
    .resize({ width })
    .png()
    .toBuffer();

/** `figma.limits` holds the `Retry-After` of each coming request that is to get 429. */
export async function restFigma() {
  const figma = { requests: [], limits: [], isBlank: false, env: {} };
  const url = await serverOf(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    const send = (status, body, headers = {}) => response.writeHead(status, headers).end(JSON.stringify(body));
    const token = request.headers['x-figma-token'];
    if (pathname === '/render.png') return token ? send(400, {}) : response.end(await picture());
    figma.requests.push(pathname);
    if (token !== TOKEN) return send(403, { status: 403, err: 'Invalid token' });
    if (figma.limits.length > 0)
      return send(
        429,
        { status: 429, err: 'Rate limit exceeded' },
        { 'retry-after': figma.limits.shift(), 'x-figma-rate-limit-type': 'low' },
      );
    const id = searchParams.get('ids');
    const document = { '1:2': FRAME, '0:1': { id, type: 'CANVAS', name: 'Page 1' } }[id];
    if (pathname === '/v1/files/Key123/nodes') return send(200, { nodes: { [id]: document ? { document } : null } });
    if (pathname === '/v1/images/Key123')
      return send(200, { err: null, images: { [id]: figma.isBlank ? null : `${url}/render.png` } });
    send(404, { status: 404, err: 'Not found' });
  });
  figma.env = { ZEUS_FIGMA_API_URL: url, ZEUS_FIGMA_TOKEN: TOKEN };
  return figma;
}

/** As the desktop app's, which takes no file key; or with one, and its picture scaled down at an address. */
export async function mcpFigma({ takesFileKey }) {
  const calls = [];
  const url = await serverOf(async (request, response) => {
    if (request.url === '/shot.png') return response.end(await picture(300));
    if (request.method !== 'POST') return response.writeHead(405).end();
    const server = new McpServer({ name: 'figma', version: '1' });
    const words = (said) => ({ type: 'text', text: said });
    const answers = {
      get_metadata: () => [words(OUTLINE), words('IMPORTANT: now call get_design_context.')],
      get_design_context: () => [
        words('<div data-node-id="1:2"><p className="font-bold" data-node-id="1:3">\n Sign in\n</p></div>'),
      ],
      get_screenshot: async () => [
        takesFileKey
          ? words(`{"image_url": "${url}/shot.png"}`)
          : { type: 'image', mimeType: 'image/png', data: (await picture()).toString('base64') },
      ],
    };
    for (const [name, answer] of Object.entries(answers)) {
      const wantsFolder = !takesFileKey && name === 'get_design_context';
      const inputSchema = z.strictObject({
        nodeId: z.string(),
        ...(takesFileKey && { fileKey: z.string() }),
        ...(wantsFolder && { dirForAssetWrites: z.string() }),
      });
      server.registerTool(name, { inputSchema }, async (given) => {
        calls.push([name, given]);
        return given.nodeId === '1:2'
          ? { content: await answer() }
          : { isError: true, content: [words('No node could be found')] };
      });
    }
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response, await json(request));
  });
  return { calls, env: { ZEUS_FIGMA_MCP_URL: `${url}/mcp` } };
}
