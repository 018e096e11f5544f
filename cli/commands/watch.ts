import { indented, lines } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { RepositoryJson } from '../../lib/shared/api/pulls.ts';
import { cliSays } from '../messages/index.ts';
import { repositoryAt } from '../repository.ts';
import { environmentSettings } from '../run-request.ts';
import { withSession } from '../session.ts';
import { answer } from '../terminal.ts';

interface Options {
  dir: string;
  json?: boolean;
  off?: boolean;
  verify?: boolean;
  language?: string;
  merge?: string;
  rounds?: number;
  bots?: string;
  botRounds?: number;
  label?: string;
  budgetUsd?: number;
}

const repositoryLines = ({ dir, watch, verify, merge, rounds, bots, botRounds, problem }: RepositoryJson) =>
  lines(
    dir,
    ...[
      watch
        ? cliSays.pull.watched({ label: watch.label, agent: watch.agent ?? '', maxRuns: watch.maxRuns })
        : cliSays.pull.notWatched,
      ...(verify ? [cliSays.pull.verifies] : []),
      merge ? cliSays.pull.merges({ merge, rounds }) : cliSays.pull.neverMerges({ rounds }),
      ...(bots.length > 0 ? [cliSays.pull.followsBots({ bots: bots.join(', '), botRounds })] : []),
      ...(problem ? [problem] : []),
    ].map((line) => indented(2, line)),
  );

/** Without options it only shows what is set. */
export function watch({ dir, json, off, verify, merge, rounds, bots, botRounds, ...given }: Options): Promise<void> {
  const { budgetUsd: usd, ...rest } = given;
  const forIssues = Object.keys(given).filter((name) => !verify || name !== 'language');
  if (forIssues.length > 0 && (off || !given.label)) throw new Problem(400, 'invalid', cliSays.pull.labelNeeded);
  const { agent, agentCommand } = environmentSettings();
  const watched = given.label ? { agent, agentCommand, ...rest, budget: { usd } } : undefined;
  const changes = {
    ...{ watch: off ? null : watched, merge: merge === 'off' ? null : merge, rounds, botRounds },
    verify: verify === undefined ? undefined : verify ? { language: given.language } : null,
    bots: bots === 'none' ? [] : bots?.split(/[\s,]+/).filter(Boolean),
  };
  return withSession('read', async (session) => {
    const isChanged = Object.values(changes).some((value) => value !== undefined);
    const request = isChanged ? { ...repositoryAt(dir), ...changes } : undefined;
    const body = await session.client.call<{ repositories: RepositoryJson[] }>(
      request ? 'POST' : 'GET',
      '/repositories',
      request,
    );
    answer({ json }, body, lines(...body.repositories.map(repositoryLines)) || cliSays.pull.noRepository);
    if (watched || verify) session.sayIfNoServer();
  });
}
