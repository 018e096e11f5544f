import { say, word } from '../../lib/core/messages/index.ts';
import { indented, joined, lines, type Message, paragraphs, sentences } from '../../lib/core/messages/message.ts';
import { howToAllow } from '../../lib/core/rules/environment.ts';
import { UNCONFINED } from '../../lib/core/rules/state/environment.ts';
import { saveProjectConfig } from '../../lib/project/checks/project-config.ts';
import type { CheckReport } from '../../lib/shared/api/checks.ts';
import { accessOf } from '../../lib/shared/folders/access.ts';
import { checkRepository } from '../../lib/shared/folders/check-repository.ts';
import { locate } from '../../lib/shared/folders/existing-project.ts';
import { sourceName } from '../../lib/shared/reports/checks.ts';
import { addGrant } from '../../lib/system/git/grants.ts';
import { dataFolder } from '../../lib/system/machine/installation.ts';
import { EXIT } from '../exit-codes.ts';
import { column, language } from '../language.ts';
import { cliSays } from '../messages/index.ts';
import { repositoryAt } from '../repository.ts';
import { agreesTo, answer, onStopRequest, tell } from '../terminal.ts';

const MOST_SHOWN = 20;

const row = (ok: boolean, command: string, about: Message) =>
  joined([column(word(ok ? 'passed' : 'failed'), 7), ` ${command}  (`, about, ')'], '');

function details(failures: string[], output: string): Message[] {
  const more = failures.length > MOST_SHOWN ? [cliSays.check.more({ count: failures.length - MOST_SHOWN })] : [];
  const shown =
    failures.length > 0 ? failures.slice(0, MOST_SHOWN) : output.split('\n').filter(Boolean).slice(-MOST_SHOWN);
  return [...shown, ...more].map((line) => indented(8, line));
}

const partLine = ({ kind, text, source, ok }: CheckReport['environment'][number]) =>
  joined([column(cliSays.check.part[kind], 10), ` ${text}  (${source})`, ok ? '' : '  !'], '');

function reportText({ verdict, environment, install, checks, skipped, problems, refused }: CheckReport): Message {
  const rows = checks.flatMap(({ command, source, ok, failures, passed, output }) => [
    row(ok, command, joined([sourceName(source), passed > 0 && cliSays.check.passed({ passed })], ', ')),
    ...details([...new Set(failures)], output),
  ]);
  return paragraphs(
    lines(...environment.map(partLine)),
    lines(
      ...(install ? [row(install.ok, install.command, cliSays.check.install), ...details([], install.output)] : []),
      ...(install?.ok === false ? [] : rows),
    ),
    lines(
      ...skipped
        .filter(({ why }) => why !== 'missing_tool')
        .map(({ command, source, why }) =>
          (why === 'outside' ? say.ready.skippedOutside : say.ready.skippedForCi)({ command, source }),
        ),
    ),
    lines(...problems, ...refused.map((one) => sentences(one.text, howToAllow(one)))),
    verdict,
  );
}

async function agrees(gap: Message, signal: AbortSignal): Promise<boolean> {
  tell(gap);
  return agreesTo(say.environment.askUnconfined, signal);
}

export async function check(options: { dir: string; save?: boolean; json?: boolean }): Promise<void> {
  const [home, signal] = [dataFolder(), onStopRequest()];
  const project = await locate(home, repositoryAt(options.dir));
  const { gap } = await accessOf(project.repo, project.dir);
  if (gap && process.stdin.isTTY && (await agrees(gap, signal))) await addGrant(project.repo, UNCONFINED);
  const report = await checkRepository(home, project, language, {
    signal,
    onDoing: (doing) => doing && tell(`$ ${doing.command}`),
  }).catch((error) => (signal.aborted ? null : Promise.reject(error)));
  process.exitCode = report ? EXIT[report.ready ? 'ok' : 'failed'] : EXIT.interrupted;
  if (!report) return;
  answer(options, report, reportText(report));
  const working = report.checks.flatMap(({ command, works }) => (works ? command : []));
  if (options.save)
    tell(
      working.length > 0
        ? cliSays.check.saved({ path: await saveProjectConfig(project.dir, { check: working }) })
        : cliSays.check.nothingToSave,
    );
}
