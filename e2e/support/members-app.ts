// A small app whose one real page is behind a sign-in. Like Django, it answers only under a name that it knows.
import { repository } from './repositories.ts';

const SERVER = `const { existsSync, readFileSync } = require('node:fs');
const page = (body) => '<!doctype html><html lang="en"><title>Club</title><main>' + body + '</main>';
require('node:http').createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const answer = (status, body, headers) => response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
  if (!request.headers.host.startsWith('localhost:')) return answer(400, 'Unknown host');
  const password = existsSync('password.txt') && readFileSync('password.txt', 'utf8').trim();
  if (searchParams.get('password') === password) return answer(302, '', { 'set-cookie': 'member=1', location: '/' });
  if (!request.headers.cookie?.includes('member=1'))
    return answer(200, page('<form><label>Password <input name="password"></label><button>Sign in</button></form>'));
  if (pathname !== '/') return answer(404, '');
  answer(200, page(readFileSync('home.html', 'utf8')));
}).listen(process.env.PORT);
`;

const HOME = '<h1>Members</h1>\n';
export const GREETING = `${HOME}<button onclick="confirm('Really?') && this.after('Welcome back')">Greet</button>\n`;

export const ACCESS = {
  seed: 'echo sesame > password.txt',
  signIn: ['open /login', 'fill "Password" "sesame"', 'click "Sign in"', 'see "Members"'],
};
export const GREETS = {
  title: 'Greeting a member',
  steps: ['open /', 'click "Greet"', 'see "Really?"', 'see "Welcome back"'],
};

export const membersApp = (config = {}) =>
  repository({
    'zeus.config.json': { check: 'node --test', start: 'node server.js', ...config },
    'server.js': SERVER,
    'home.html': HOME,
    'test/home.test.js': `require('node:test')('has a home', () => require('node:assert').ok(require('node:fs').existsSync('home.html')));\n`,
  });
