import { Problem } from '../../lib/core/messages/problem.ts';
import type { TokensJson } from '../../lib/shared/api/tokens.ts';
import { EXIT } from '../exit-codes.ts';
import { column } from '../language.ts';
import { cliSays } from '../messages/index.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest, tell } from '../terminal.ts';

export function token(action = 'list', name: string | undefined, options: { json?: boolean }): Promise<number> {
  if (action !== 'list' && !(name && (action === 'create' || action === 'revoke')))
    throw new Problem(400, 'invalid', cliSays.token.usage);
  return withSession('read', onStopRequest(), async ({ client }) => {
    if (action === 'create') {
      const { body } = await client.call<{ token: string }>('POST', '/tokens', { name });
      tell(cliSays.token.shownOnce);
      answer(options, body, body.token);
      return EXIT.ok;
    }
    const { body } = await (action === 'list'
      ? client.call<TokensJson>('GET', '/tokens')
      : client.call<TokensJson>('DELETE', `/tokens/${encodeURIComponent(name ?? '')}`));
    const lines = body.tokens.map(
      (one) =>
        `${column(one.revokedAt ? cliSays.token.revoked : cliSays.token.active, 7)}  ${one.createdAt.slice(0, 10)}  ${one.name}`,
    );
    answer(options, body, lines.join('\n') || cliSays.token.none);
    return EXIT.ok;
  });
}
