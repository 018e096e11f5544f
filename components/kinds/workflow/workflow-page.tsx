import { useLocale, useTranslations } from 'use-intl';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { Listing } from '../../../lib/kinds/workflow/listing.ts';
import { useRoute } from '../../data/api.ts';
import { useKept } from '../../data/use-kept.ts';
import { repositoryQuery } from '../../data/use-repositories.ts';
import { Schedules } from '../../schedules/schedules.tsx';
import { RepositoryPage } from '../../start/repository-page.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Output } from '../../ui/output.tsx';
import { WorkflowForm } from './workflow-form.tsx';

function Workflows({ repo }: { repo: string }) {
  const [t, language] = [useTranslations('workflow'), useLocale()];
  const { data, error } = useRoute<Listing>(['workflows', repo, language], `/workflows?${repositoryQuery(repo)}`, {
    retry: false,
  });
  const [picked, pick] = useKept<string>(`${repo}:workflow`);
  if (!data) return <ErrorNotice error={error} />;
  const chosen = data.workflows.find(({ name }) => name === picked) ?? data.workflows[0];
  return (
    <>
      <fieldset className="grid min-w-0 gap-2 sm:grid-cols-2">
        <legend className="sr-only">{t('which')}</legend>
        {data.workflows.map(({ name, source, description, mistakes }) => (
          <label
            key={name}
            className="min-w-0 cursor-pointer rounded-lg border bg-card p-3 has-checked:border-accent has-checked:ring-1 has-checked:ring-accent"
          >
            <span className="flex items-center gap-2 font-medium">
              <input
                type="radio"
                name="workflow"
                className="accent-accent"
                checked={name === chosen?.name}
                onChange={() => pick(name)}
              />
              <span className="truncate">{withoutCodes(name)}</span>
              <span className="ml-auto shrink-0 font-normal text-quiet text-xs">{t(`source.${source}`)}</span>
            </span>
            <span
              className={`mt-1 line-clamp-3 text-xs leading-relaxed ${mistakes.length > 0 ? 'text-bad' : 'text-quiet'}`}
            >
              {mistakes.length > 0 ? t('mistakes', { count: mistakes.length }) : withoutCodes(description ?? '')}
            </span>
          </label>
        ))}
      </fieldset>
      {!data.workflows.some(({ source }) => source === 'repository') && (
        <p className="-mt-2 text-quiet text-xs">{t('writeOwn')}</p>
      )}
      {chosen &&
        (chosen.mistakes.length > 0 ? (
          <Output
            text={chosen.mistakes
              .map(({ line, column, text }) => `${chosen.file}:${line}:${column}: ${text}`)
              .join('\n')}
          />
        ) : (
          <WorkflowForm key={chosen.name} repo={repo} workflow={chosen} />
        ))}
    </>
  );
}

export const WorkflowPage = () => (
  <RepositoryPage name="workflow" Form={Workflows}>
    <Schedules />
  </RepositoryPage>
);
