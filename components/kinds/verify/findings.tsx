import { useTranslations } from 'next-intl';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { VerifyJson } from '../../../lib/kinds/verify/json.ts';
import { AgentChoice } from '../../start/agent-choice.tsx';
import { useStart } from '../../start/use-start.ts';
import { Button } from '../../ui/button.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice } from '../../ui/notice.tsx';

const MARKERS = { breaks: 'marker:text-bad', unproved: 'marker:text-warn', note: 'marker:text-quiet' };

function Remarks({ title, remarks }: { title: string; remarks: VerifyJson['remarks'] }) {
  if (remarks.length === 0) return null;
  return (
    <div>
      <h3 className="font-medium">{title}</h3>
      <ul className="list-disc pl-5">
        {remarks.map(({ weight, file, line, text }) => (
          <li key={`${file}:${line}:${text}`} className={`wrap-anywhere whitespace-pre-wrap ${MARKERS[weight]}`}>
            {file && <code className="mr-2 rounded bg-sunken px-1 text-xs">{line ? `${file}:${line}` : file}</code>}
            {withoutCodes(text)}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Both begin at the work as it is now. */
function Again({ dir, verify, canFix }: { dir: string; verify: VerifyJson; canFix: boolean }) {
  const t = useTranslations('verify');
  const { start, busy, error } = useStart<object>({ needsModel: true, needsAgent: false });
  const request = { kind: 'verify', dir, ...verify.asked };
  const fix = submitting((field) => void (busy || start({ ...request, fix: true, agent: field('agent') })));
  return (
    <>
      <form onSubmit={fix} className="flex flex-wrap items-center gap-2">
        <Button disabled={busy} onClick={() => start({ ...request, fresh: true })}>
          {t('again')}
        </Button>
        {canFix && <AgentChoice />}
        {canFix && (
          <Button type="submit" disabled={busy}>
            {t('fixIt')}
          </Button>
        )}
      </form>
      <ErrorNotice error={error} />
    </>
  );
}

export function Findings({ run: { dir, verify, shortfalls } }: { run: RunJson }) {
  const t = useTranslations('verify');
  if (!verify) return null;
  const { remarks, ref, onto, base, isFixed, isGiven } = verify;
  const toDo = remarks.filter(({ weight }) => weight !== 'note');
  // Where the change is proved, something else has fallen short, such as posting the verdict.
  const others = shortfalls.map((text) => ({ weight: 'unproved' as const, file: null, line: null, text }));
  return (
    <>
      <Remarks title={t('toDo')} remarks={toDo.length > 0 ? toDo : others} />
      <Remarks title={t('toSee')} remarks={remarks.slice(toDo.length)} />
      <p className="wrap-anywhere text-quiet">
        {t('compared', { name: ref ?? t('onDisk'), onto, base: base.slice(0, 8) })}
      </p>
      {!isFixed && <Again dir={dir} verify={verify} canFix={isGiven && toDo.length > 0} />}
    </>
  );
}
