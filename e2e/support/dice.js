/** A small seeded generator (a Lehmer sequence), so that a failing run can be replayed from its number. */
export function dice(seed) {
  let state = ((seed + 1) * 7_368_787) % 2_147_483_647;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const below = (count) => Math.floor(next() * count);
  return { chance: (probability) => next() < probability, below, pick: (items) => items[below(items.length)] };
}
