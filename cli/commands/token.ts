import type { TokensJson } from '../../lib/api/tokens.ts';
import { Problem } from '../../lib/messages/problem.ts';
import { EXIT } from '../exit-codes.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest, tell } from '../terminal.ts';

export function token(action = 'list', name: string | undefined, options: { json?: boolean }): Promise<number> {
  if (action !== 'list' && !(name && (action === 'create' || action === 'revoke')))
    throw new Problem(
      400,
      'invalid',
      'Use "zeus token list", "zeus token create <name>" or "zeus token revoke <name>".',
    );
  return withSession('read', onStopRequest(), async ({ client }) => {
    if (action === 'create') {
      const { body } = await client.call<{ token: string }>('POST', '/tokens', { name });
      tell("It is shown only now. Send it as a Bearer token, or open the dashboard's address with ?token= and it.");
      answer(options, body, body.token);
      return EXIT.ok;
    }
    const { body } = await (action === 'list'
      ? client.call<TokensJson>('GET', '/tokens')
      : client.call<TokensJson>('DELETE', `/tokens/${encodeURIComponent(name ?? '')}`));
    const lines = body.tokens.map(
      (one) => `${one.revokedAt ? 'revoked' : 'active '}  ${one.createdAt.slice(0, 10)}  ${one.name}`,
    );
    answer(options, body, lines.join('\n') || 'There is no named token. Make one with "zeus token create <name>".');
    return EXIT.ok;
  });
}
