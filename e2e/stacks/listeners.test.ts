import { expect, onTestFinished, test } from 'vitest';
import { fromLsof, listenersOf } from '../../lib/system/processes/listeners.ts';
import { shell, startProcess } from '../../lib/system/processes/process.ts';

test("lsof, which macOS has in place of /proc, finds the same port of a process's child", async () => {
  const code = "const s = net.createServer().listen(0, '::1', () => console.log(String(s.address().port)))";
  const app = startProcess(shell(`node -e "${code}"; true`), { cwd: '/', timeoutMs: 200_000 });
  onTestFinished(() => void app.stop());
  await expect.poll(app.output).toMatch(/^\d+$/);

  const expected = [{ host: '[::1]', port: Number(app.output()) }];
  expect([await fromLsof(app), await listenersOf(app, 0)]).toEqual([expected, expected]);
});
