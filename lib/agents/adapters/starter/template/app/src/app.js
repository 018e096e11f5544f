import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { readRecords, writeRecords } from './store.js';
import { validate } from './validate.js';

const MAX_BODY_BYTES = 100_000;
const FILES = {
  '/': ['public/index.html', 'text/html'],
  '/page.js': ['public/page.js', 'text/javascript'],
  '/style.css': ['public/style.css', 'text/css'],
};

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url));

export function createApp(features, folder) {
  async function api(request, { pathname, searchParams }) {
    if (pathname === '/app.json') return [200, { ...JSON.parse(read('app.json')), features }];
    const [, slug, id] = /^\/api\/([^/]+)(?:\/([^/]+))?$/.exec(pathname) ?? [];
    const fields = features.find((feature) => feature.slug === slug)?.fields;
    if (!fields) return [404, { error: 'Not found' }];

    const action = `${request.method} ${id ? 'one' : 'all'}`;
    let values;
    if (action === 'POST all' || action === 'PUT one') {
      if (!request.headers['content-type']?.startsWith('application/json')) return [415, { error: 'Send JSON' }];
      if (!(request.headers['content-length'] <= MAX_BODY_BYTES)) return [413, { error: 'Too large' }];
      const checked = validate(fields, await json(request).catch(() => null));
      if (Object.keys(checked.errors).length > 0) return [400, { errors: checked.errors }];
      values = checked.values;
    }

    const records = readRecords(folder, slug);
    if (id && !records.some((record) => record.id === id)) return [404, { error: 'Not found' }];
    const saved = { id: id ?? randomUUID(), ...values };
    const query = (searchParams.get('q') ?? '').trim().toLowerCase();
    const matches = (record) => fields.some(({ key }) => `${record[key] ?? ''}`.toLowerCase().includes(query));
    if (action === 'GET all') return [200, records.filter(matches)];
    const changed = {
      'POST all': [saved, ...records],
      'PUT one': records.map((record) => (record.id === id ? saved : record)),
      'DELETE one': records.filter((record) => record.id !== id),
    }[action];
    if (!changed) return [405, { error: 'Method not allowed' }];
    writeRecords(folder, slug, changed);
    return [id ? 200 : 201, saved];
  }

  return createServer(async (request, response) => {
    const send = (status, type, body) =>
      response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
    try {
      const url = new URL(request.url, 'http://localhost');
      const [file, type] = FILES[url.pathname] ?? [];
      if (file) return send(200, type, read(file));
      const [status, body] = await api(request, url);
      send(status, 'application/json', JSON.stringify(body));
    } catch (error) {
      console.error(error);
      send(500, 'application/json', '{"error":"Server error"}');
    }
  });
}
