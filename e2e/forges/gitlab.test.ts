import { test } from 'vitest';
import { gitLab } from '../support/forges/gitlab.ts';
import { story } from './story.ts';

test('against a stand-in for GitLab, a labelled issue is seen through to its merge', async () => story(await gitLab()));
