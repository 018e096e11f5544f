import { type Trial, tryAgent } from '../../lib/agents/trial.ts';
import { trialSettings } from '../../lib/agents/trial-settings.ts';
import { withoutCodes } from '../../lib/messages/terminal-codes.ts';
import { formatDuration, formatUsage } from '../../lib/reports/wording.ts';
import { EXIT } from '../exit-codes.ts';
import { answer, tell } from '../terminal.ts';

const STEPS = { answer: 'answer', edit: 'edit a file', command: 'run a command', verdict: 'give a verdict' };

const linesOf = ({ steps, problem, model, usage, durationMs, unconfined }: Trial) => [
  ...steps.map(({ name, ok }) => `${ok ? 'ok    ' : 'failed'}  ${STEPS[name]}`),
  '',
  `Model: ${model ?? 'the agent named none'}`,
  `Cost: ${formatUsage(usage)}`,
  `Time: ${formatDuration(durationMs)}`,
  `Sandbox: ${unconfined ? `none. ${unconfined}` : 'on'}`,
  ...(problem ? ['', problem] : []),
];

/** On this machine and in this shell's environment, whatever server is running. */
export async function tryOut(options: { try: string; model?: string; json?: boolean }): Promise<number> {
  const settings = trialSettings(options.try, options.model);
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  tell(`Asking ${settings.agent} for one small turn…`);
  const trial = await tryAgent(settings, stop.signal);
  answer(options, trial, withoutCodes(linesOf(trial).join('\n')));
  return trial.ok ? EXIT.ok : EXIT.failed;
}
