import { say, word } from '../../lib/core/messages/index.ts';
import { indented, joined, lines, type Message, paragraphs } from '../../lib/core/messages/message.ts';
import { saveProjectConfig } from '../../lib/project/checks/project-config.ts';
import type { CheckReport } from '../../lib/shared/api/checks.ts';
import { checkRepository } from '../../lib/shared/folders/check-repository.ts';
import { locate } from '../../lib/shared/folders/existing-project.ts';
import { sourceName } from '../../lib/shared/reports/checks.ts';
import { dataFolder } from '../../lib/system/machine/installation.ts';
import { EXIT } from '../exit-codes.ts';
import { column, language } from '../language.ts';
import { cliSays } from '../messages/index.ts';
import { repositoryAt } from '../repository.ts';
import { answer, onStopRequest, tell } from '../terminal.ts';

const MOST_SHOWN = 20;

const row = (ok: boolean, command: string, about: Message) =>
  joined([column(word(ok ? 'passed' : 'failed'), 7), ` ${command}  (`, about, ')'], '');

function details(failures: string[], output: string): Message[] {
  const more = failures.length > MOST_SHOWN ? [cliSays.check.more({ count: failures.length - MOST_SHOWN })] : [];
  const shown =
    failures.length > 0 ? failures.slice(0, MOST_SHOWN) : output.split('\n').filter(Boolean).slice(-MOST_SHOWN);
  return [...shown, ...more].map((line) => indented(8, line));
}

function reportText({ ready, commit, install, checks, skipped, problems }: CheckReport): Message {
  const rows = checks.flatMap(({ command, source, ok, failures, passed, output }) => [
    row(ok, command, joined([sourceName(source), passed > 0 && cliSays.check.passed({ passed })], ', ')),
    ...details(failures, output),
  ]);
  return paragraphs(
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
    lines(...problems),
    (ready ? cliSays.check.ready : cliSays.check.notReady)({ commit: commit.slice(0, 8) }),
  );
}

export async function check(options: { dir: string; save?: boolean; json?: boolean }): Promise<number> {
  const [home, signal] = [dataFolder(), onStopRequest()];
  const project = await locate(home, repositoryAt(options.dir));
  const report = await checkRepository(home, project, language, {
    signal,
    onDoing: (doing) => doing && tell(`$ ${doing.command}`),
  }).catch((error) => (signal.aborted ? null : Promise.reject(error)));
  if (!report) return EXIT.interrupted;
  answer(options, report, reportText(report));
  const working = report.checks.flatMap(({ command, works }) => (works ? command : []));
  if (options.save)
    tell(
      working.length > 0
        ? cliSays.check.saved({ path: await saveProjectConfig(project.dir, { check: working }) })
        : cliSays.check.nothingToSave,
    );
  return report.ready ? EXIT.ok : EXIT.failed;
}
