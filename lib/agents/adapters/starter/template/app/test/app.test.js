import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { createApp } from '../src/app.js';

const fields = [
  { key: 'name', type: 'text', required: true },
  { key: 'price', type: 'number' },
  { key: 'date', type: 'date' },
];

/** Every call starts a new server on the same folder, so all that it returns has survived a restart. */
function client(t) {
  const folder = mkdtempSync(join(tmpdir(), 'records-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return async (method, path, body) => {
    const server = createApp([{ slug: 'things', fields }], folder).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const response = await fetch(`http://127.0.0.1:${server.address().port}/api/things${path}`, {
      method,
      headers: { 'content-type': 'application/json', connection: 'close' },
      body: JSON.stringify(body),
    });
    const answer = { status: response.status, body: await response.json() };
    server.close();
    return answer;
  };
}

test('records are added, found, edited and deleted', async (t) => {
  const call = client(t);
  const { id } = (await call('POST', '', { name: 'Apple', price: '3' })).body;
  await call('POST', '', { name: 'Pear' });
  assert.deepEqual((await call('GET', '?q=APP')).body, [{ id, name: 'Apple', price: 3, date: '' }]);
  await call('PUT', `/${id}`, { name: 'Plum' });
  assert.equal((await call('GET', '?q=plum')).body[0].id, id);
  await call('DELETE', `/${id}`);
  assert.equal((await call('GET', '')).body.length, 1);
  assert.equal((await call('DELETE', `/${id}`)).status, 404);
});

test('a bad record is refused and not stored', async (t) => {
  const call = client(t);
  const { status, body } = await call('POST', '', { price: 'much', date: '2026-02-30' });
  assert.equal(status, 400);
  assert.deepEqual(body.errors, { name: 'required', price: 'invalid', date: 'invalid' });
  assert.deepEqual((await call('GET', '')).body, []);
});
