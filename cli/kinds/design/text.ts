import { designSays } from '../../../lib/kinds/design/messages/index.ts';
import { designFacts } from '../../../lib/kinds/design/wording.ts';
import { describeRates } from '../../../lib/project/browser/compare/wording.ts';
import type { KindText } from '../kind.ts';
import { askDesignMenu, menuText } from './menu.ts';

export const text: KindText = {
  facts: designFacts,
  summary({ design, finishedAt }) {
    const rates = design?.iterations[design.current]?.rates;
    return rates && finishedAt ? [describeRates(rates)] : [];
  },
  offer: designSays.offer,
  menus: { design_menu: { text: menuText, ask: askDesignMenu } },
};
