import { expect, test } from 'vitest';
import { placeOf } from './hosts.ts';

const ENV = {
  GITLAB_HOST: 'https://code.example.com/gitlab/',
  GH_HOST: 'shop.ghe.com',
  FORGEJO_HOST: 'http://127.0.0.1:3000',
};

test.each([
  ['git@github.com:team/shop.git', 'github', 'team/shop', 'GH_TOKEN'],
  ['https://me:secret@GitHub.com/team/shop/', 'github', 'team/shop', 'GH_TOKEN'],
  ['ssh://git@shop.ghe.com:22/team/shop', 'github', 'team/shop', 'GH_TOKEN'],
  ['https://code.example.com/gitlab/a/b/shop.git', 'gitlab', 'a/b/shop', 'GITLAB_TOKEN'],
  ['code.example.com:a/b/shop.git', 'gitlab', 'a/b/shop', 'GITLAB_TOKEN'],
  ['ssh://git@127.0.0.1:2222/team/shop.git', 'gitea', 'team/shop', 'FORGEJO_TOKEN'],
])('%s is on %s', async (remote, forge, path, variable) => {
  expect(await placeOf(remote, ENV)).toMatchObject({ forge, path, variables: expect.arrayContaining([variable]) });
});

test.each([
  '/srv/shop.git',
  '../shop',
  'file:///srv/shop',
  'https://gitlab.com/a/shop',
  'https://github.com.example.com/a/b',
  'http://127.0.0.1:3001/a/b',
])('%s gets no token', async (remote) => expect(await placeOf(remote, ENV)).toBeNull());
