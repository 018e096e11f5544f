// Each agent gets the MCP server, a skill, and hooks for a prompt and for its stop.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml, stringify as toToml } from 'smol-toml';
import { quoted } from '../../../../lib/system/processes/quoted.ts';
import { cliSays } from '../../../messages/index.ts';
import type { Edit, Entry } from './edits.ts';
import { blockIn, entriesIn, MARK, ownFile, validAs } from './edits.ts';
import type { Integration, Site } from './integration.ts';
import { hookCommand, hookWords } from './integration.ts';

/** As long as a slow suite and its proof may take. */
const HOOK_SECONDS = 3600;

function skillIn(site: Site, folder: string): Edit {
  const path = join(site.dir, folder, 'skills/zeus-verify/SKILL.md');
  return ownFile(
    path,
    () => `---
name: zeus-verify
description: Prove a code change with Zeus. Use it before you say that a change is done, or when the user asks whether work is tested.
---

<!-- ${MARK} -->

Call the \`verify\` tool of the \`zeus\` MCP server. Without that, run \`${site.zeusFor(path).map(quoted).join(' ')} verify\`.

It runs the project's checks on the files on disk, then takes the change out to see whether the new tests notice.

- SUCCESS: the change is proved.
- FAILED: it breaks something. Mend the code at each \`file:line\`. Never weaken or drop a test to pass.
- PARTIAL: it is not proved. Add a test that calls the code that is named, and asserts what that gives.

Set \`refactoring\` only for a change that keeps all behaviour. Tell the user the verdict as it is.
`,
  );
}

function serverFor(site: Site, path: string) {
  const [command, ...args] = site.zeusFor(path);
  return { command, args: [...args, 'mcp'] };
}

/** `events` are the agent's names for a prompt and a stop. Inside a turn of Zeus's the hooks start nothing. */
const hooksFor = (site: Site, path: string, events: [string, string], timeout = HOOK_SECONDS): Entry[] =>
  ['prompt', 'stop'].map((event, index) => ({
    at: ['hooks', events[index] ?? ''],
    isItem: true,
    value: {
      hooks: [{ type: 'command', command: `[ -n "$ZEUS_ROLE" ] || ${hookCommand(site, path, event)}`, timeout }],
    },
  }));

export const claude: Integration = {
  next: cliSays.setup.claude,
  edits(site) {
    const [servers, settings] = [join(site.dir, '.mcp.json'), join(site.dir, '.claude/settings.local.json')];
    return [
      entriesIn(servers, { at: ['mcpServers', 'zeus'], value: serverFor(site, servers) }),
      entriesIn(settings, ...hooksFor(site, settings, ['UserPromptSubmit', 'Stop'])),
      skillIn(site, '.claude'),
    ];
  },
};

export const codex: Integration = {
  next: cliSays.setup.codex,
  edits(site) {
    const [config, hooks] = [join(site.dir, '.codex/config.toml'), join(site.dir, '.codex/hooks.json')];
    return [
      blockIn(
        config,
        () => toToml({ mcp_servers: { zeus: serverFor(site, config) } }),
        validAs(config, 'TOML', parseToml),
      ),
      entriesIn(hooks, ...hooksFor(site, hooks, ['UserPromptSubmit', 'Stop'])),
      skillIn(site, '.agents'),
    ];
  },
};

export const gemini: Integration = {
  next: cliSays.setup.gemini,
  edits(site) {
    const settings = join(site.dir, '.gemini/settings.json');
    const hooks = hooksFor(site, settings, ['BeforeAgent', 'AfterAgent'], HOOK_SECONDS * 1000);
    return [
      entriesIn(settings, { at: ['mcpServers', 'zeus'], value: serverFor(site, settings) }, ...hooks),
      skillIn(site, '.gemini'),
    ];
  },
};

/** OpenCode has plugins in place of hooks. It can't be kept from stopping, so it is given a further prompt. */
const pluginFor = (site: Site, path: string) => `// ${MARK}.
import { execFile } from 'node:child_process';

const PROMPT = ${JSON.stringify(hookWords(site, path, 'prompt'))};
const STOP = ${JSON.stringify(hookWords(site, path, 'stop'))};

export const Zeus = async ({ client, directory }) => {
  const call = ([program, ...words], input) =>
    new Promise((resolve) => {
      const { stdin } = execFile(program, words, { cwd: directory }, (error, said) => resolve(error ? {} : JSON.parse(said)));
      stdin?.on('error', () => {}).end(JSON.stringify(input));
    });
  if (process.env.ZEUS_ROLE) return {};
  return {
    'chat.message': ({ sessionID }, { parts }) =>
      call(PROMPT, { session_id: sessionID, prompt: parts.map(({ text }) => text).join('\\n') }),
    async event({ event: { type, properties } }) {
      if (type !== 'session.idle') return;
      const path = { id: properties.sessionID };
      const [{ data: session }, { data: messages }] = [await client.session.get({ path }), await client.session.messages({ path })];
      // Neither a subagent nor a turn that the user has interrupted is sent back to work.
      if (session.parentID || messages.at(-1)?.info.error) return;
      const { reason } = await call(STOP, { session_id: path.id });
      if (reason) await client.session.prompt({ path, body: { parts: [{ type: 'text', text: reason }] } });
    },
  };
};
`;

export const opencode: Integration = {
  next: cliSays.setup.opencode,
  edits(site) {
    const commented = join(site.dir, 'opencode.jsonc');
    const config = existsSync(commented) ? commented : join(site.dir, 'opencode.json');
    const plugin = join(site.dir, '.opencode/plugins/zeus.js');
    return [
      entriesIn(config, { at: ['mcp', 'zeus'], value: { type: 'local', command: [...site.zeusFor(config), 'mcp'] } }),
      ownFile(plugin, () => pluginFor(site, plugin)),
      skillIn(site, '.opencode'),
    ];
  },
};
