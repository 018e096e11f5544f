import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { VERSION } from '../../lib/system/machine/installation.ts';
import { type Client, ConnectionLost } from '../client.ts';
import { CLI_KINDS } from '../kinds/index.ts';
import { addCompareTool } from '../mcp/compare-tool.ts';
import { addRunTools, waitingWith } from '../mcp/run-tools.ts';
import { Session } from '../session.ts';

/** Serves until its client goes. The engine is joined or started only when a tool needs it. */
export async function mcp(): Promise<void> {
  const session = new Session('work');
  let connected: Promise<unknown> | null = null;
  async function withClient<T>(use: (client: Client) => Promise<T>): Promise<T> {
    connected ??= session.connect().catch((error) => {
      connected = null;
      throw error;
    });
    await connected;
    return use(session.client).catch(async (error) => {
      if (!(error instanceof ConnectionLost)) throw error;
      return use((await session.connect()).client);
    });
  }

  const server = new McpServer({ name: 'zeus', version: VERSION });
  const own = await Promise.all(CLI_KINDS.flatMap(({ tools }) => tools?.() ?? []));
  addCompareTool(server);
  for (const { tools } of own) tools.add(server, withClient, waitingWith(withClient));
  addRunTools(server, withClient, Object.assign({}, ...own.map(({ tools }) => tools.fields)));
  await server.connect(new StdioServerTransport());
  await Promise.race([once(process.stdin, 'end'), session.stop.aborted || once(session.stop, 'abort')]);
  // Work under way is saved, and goes on when the run is resumed.
  await session.close(AbortSignal.abort());
}
