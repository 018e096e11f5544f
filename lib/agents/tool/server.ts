// The worker's end of `ZEUS_TOOL`. Sockets reach into every agent's sandbox, and only this user can open them.

import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { messageOf } from '../../core/messages/problem.ts';
import { PACKAGE_ROOT } from '../../system/machine/installation.ts';
import { SHORT_TEMP, withTempFolder } from '../../system/machine/temp-folder.ts';
import { type CallTool, readCall, type ToolResult, USAGE } from './tools.ts';

/** How an agent reaches the tools. `program` lies in Zeus's package, where no sandbox can change it. */
export interface ToolAccess {
  program: string;
  env: { ZEUS_TOOL: string; ZEUS_TOOL_NODE: string; ZEUS_TOOL_SOCKETS: string };
}

const PROGRAM = join(PACKAGE_ROOT, 'lib/agents/tool/zeus-tool.sh');
const LONGEST_CALL = 10_000;

async function answer(request: IncomingMessage, response: ServerResponse, callTool: CallTool): Promise<void> {
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const isShort = Number(request.headers['content-length']) <= LONGEST_CALL;
  const call = isShort && readCall(z.array(z.string()).parse(await json(request)));
  const result = call && (await callTool(call.name, call.argument, gone.signal));
  const { code, text } = result ? { code: result.ok ? 0 : 1, text: result.text } : { code: 2, text: USAGE };
  response.setHeader('exit-code', code).end(`${text}\n`);
}

/** Serves the tools while `use` runs, one call at a time. It returns once no call is under way. */
export function withTool<T>(callTool: CallTool, use: (access: ToolAccess) => Promise<T>): Promise<T> {
  const ended = new AbortController();
  let last: Promise<unknown> = Promise.resolve();
  const inTurn: CallTool = (name, argument, callers) => {
    const signal = AbortSignal.any([callers, ended.signal]);
    const result = last
      .then(() => signal.throwIfAborted())
      .then(() => callTool(name, argument, signal))
      .catch((error): ToolResult => ({ ok: false, text: `Zeus could not run this. ${messageOf(error)}` }));
    last = result;
    return result;
  };
  const servers = {
    run: createHttpServer((request, response) => answer(request, response, inTurn).catch(() => response.destroy())),
    mcp: createServer((socket) =>
      import('./mcp.ts').then(({ serveMcp }) => serveMcp(socket, inTurn)).catch(() => socket.destroy()),
    ),
  };
  const sockets = new Set<Socket>();

  async function serveIn(folder: string): Promise<T> {
    try {
      for (const [name, server] of Object.entries(servers)) {
        server.on('connection', (socket: Socket) => sockets.add(socket.on('error', () => {})));
        await once(server.listen(join(folder, name)), 'listening');
      }
      const env = { ZEUS_TOOL: PROGRAM, ZEUS_TOOL_NODE: process.execPath, ZEUS_TOOL_SOCKETS: folder };
      return await use({ program: PROGRAM, env });
    } finally {
      ended.abort();
      for (const server of Object.values(servers)) server.close();
      for (const socket of sockets) socket.destroy();
      await last;
    }
  }
  return withTempFolder('tool', serveIn, SHORT_TEMP);
}
