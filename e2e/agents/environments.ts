import { join } from 'node:path';
import { BIN, cleanEnv, tempDir, writeFiles } from '../support/sandbox.ts';

/** The copies that this project installed are the only agents on this PATH. */
const PATH = `${join(import.meta.dirname, 'programs/node_modules/.bin')}:${BIN}`;

/** An empty home with the settings that point every agent at a scripted model, and turn their own retries off. */
const homeFor = (url) =>
  writeFiles(tempDir(), {
    '.claude.json': { numStartups: 3, hasCompletedOnboarding: true },
    '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`,
    '.gemini/settings.json': {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { maxAttempts: 1, enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
    },
  });

/** Dummy keys, and the scripted model as the proxy too, so that nothing can leave the machine. */
export const agentEnv = (url) =>
  cleanEnv({
    PATH,
    HOME: homeFor(url),
    TMPDIR: tempDir(),
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1,localhost',
    npm_config_offline: 'false',
    npm_config_registry: url,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    SCRIPTED_KEY: 'dummy',
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: 'dummy',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      autoupdate: false,
      model: 'anthropic/claude-sonnet-4-5',
      provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: 'dummy' } } },
    }),
  });
