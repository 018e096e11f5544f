import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cycle, orderTasks } from './order.ts';

test('whatever the tasks, the order has no cycle, and separates any two that share or import a file', () => {
  const file = fc.constantFrom('a', 'b', 'c', 'd', 'e');
  const others = fc.uniqueArray(fc.nat(7).map(String), { maxLength: 1 });
  const task = fc.record({
    writes: fc.uniqueArray(file, { maxLength: 2 }),
    imports: fc.array(fc.record({ file, isNew: fc.boolean() }), { maxLength: 2 }),
    stated: fc.oneof(fc.constant([]), fc.constant([]), others),
    suggested: others,
    alone: fc.boolean(),
  });
  let ordered = 0;
  fc.assert(
    fc.property(fc.array(task, { minLength: 8, maxLength: 8 }), (given) => {
      const tasks = given.map((one, index) => ({ ...one, key: String(index) }));
      let edges = new Map();
      try {
        edges = orderTasks(tasks);
      } catch (error) {
        expect(error).toBeInstanceOf(Cycle);
        return;
      }
      ordered += 1;
      const before = new Map();
      for (const [key, list] of edges) before.set(key, new Set(list.flatMap(({ on }) => [on, ...before.get(on)])));
      expect(before.size).toBe(8);
      for (const one of tasks) {
        for (const key of one.stated) expect(before.get(one.key)).toContain(key);
        const touched = [...one.writes, ...one.imports.map((used) => used.file)];
        for (const other of tasks.filter(
          ({ key, writes }) => key !== one.key && writes.some((path) => touched.includes(path)),
        ))
          expect(before.get(one.key).has(other.key) || before.get(other.key).has(one.key)).toBe(true);
      }
    }),
    { seed: 4, numRuns: 1500 },
  );
  expect(ordered).toBeGreaterThan(300);
});
