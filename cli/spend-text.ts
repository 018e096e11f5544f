import type { SpendJson } from '../lib/settings/spend.ts';

function amountsText({ turns, tokens, costUsd, unpriced }: SpendJson['total']): string {
  const cost =
    costUsd === null && unpriced > 0
      ? 'cost not reported'
      : `${unpriced > 0 ? 'at least ' : ''}$${(costUsd ?? 0).toFixed(2)}`;
  return `${cost}, ${tokens.toLocaleString('en')} tokens, ${turns} turn(s)`;
}

const limitsText = (limits: object) =>
  Object.entries(limits)
    .map(([unit, amount]) => `${amount} ${unit}`)
    .join(', ') || 'none';

/** With the first `most` rows of each table. */
export function spendText(spend: SpendJson, most: number): string {
  const { today, total, days, repositories, agents, withoutCost, limits, timeZone } = spend;
  const table = (title: string, rows: SpendJson['days']) =>
    rows.length === 0
      ? []
      : [
          `By ${title}:`,
          ...rows.slice(0, most).map((row) => `  ${row.name}: ${amountsText(row)}`),
          ...(rows.length > most ? ['  … "zeus budget" shows more.'] : []),
        ];
  return [
    `Spent today: ${amountsText(today)}`,
    `Spent in all: ${amountsText(total)}`,
    ...table('day', days),
    ...table('repository', repositories),
    ...table('agent', agents),
    `These agents report no cost, so a limit in dollars does not hold them: ${withoutCost.join(', ')}.`,
    `Default budget: ${limitsText(limits.budget)}. Daily cap: ${limitsText(limits.dailyCap)} (days in ${timeZone}).`,
  ].join('\n');
}
