import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { tempDir, writeFiles } from './sandbox.ts';

/** A sparse sign-in form. Each part has an id. */
export const SIGN_IN = `<!doctype html><meta charset="utf-8"><style>
body { margin: 0; font: 16px sans-serif; color: #111827 }
#card { width: 320px; margin: 140px auto 0; padding: 32px; border: 1px solid #d1d5db; border-radius: 12px }
h1 { margin: 0 0 8px } label { display: block; margin: 20px 0 6px }
input, button { box-sizing: border-box; width: 100%; height: 40px; padding: 0 12px; border: 1px solid #9ca3af; border-radius: 6px; font: inherit }
button { margin: 24px 0; border: 0; background: #2563eb; color: #fff }
</style><form id="card">
<h1 id="title">Sign in</h1>
<p id="lead">Welcome back to the club</p>
<label id="mail-label">Email</label>
<input id="mail" placeholder="you@example.com">
<label id="word-label">Password</label>
<input id="word" type="password">
<button id="go">Continue</button>
<a id="help" href="/help">Forgot your password?</a>
</form>`;

export const styled = (html, css) => html.replace('</style>', `${css}</style>`);

/** The path of a new file with this content. */
export const fileOf = (name, content) => join(writeFiles(tempDir(), { [name]: content }), name);

/** A server on loopback for one test. */
export async function serverOf(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
