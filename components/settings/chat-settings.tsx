import { useLocale, useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { AgentsJson } from '../../lib/shared/api/agents.ts';
import type { ChatJson } from '../../lib/shared/api/chat.ts';
import { useRoute } from '../data/api.ts';
import { AgentOptions, withModel } from '../start/agent-options.tsx';
import { fieldClass } from '../ui/button.tsx';
import { Check } from '../ui/check.tsx';
import { Field, TextField } from '../ui/field.tsx';
import type { ReadField } from '../ui/form.ts';
import { Status } from '../ui/status.tsx';
import { SettingsForm } from './settings-form.tsx';

const LOOKS = { no_token: 'skipped', off: 'paused', connected: 'completed', failed: 'failed' } as const;
const LABELS = { slack: 'Slack', telegram: 'Telegram' };

const listIn = (text: string | undefined, separator: RegExp) =>
  text?.split(separator).flatMap((one) => one.trim() || []) ?? [];

export function ChatSettings({ agents }: { agents: AgentsJson['agents'] }) {
  const [t, language] = [useTranslations('chat'), useLocale()];
  const { data } = useRoute<ChatJson>(['chat'], '/chat', { refetchInterval: 5000, gcTime: 0 });
  if (!data) return null;
  const { settings, services, ignored } = data;
  const read = (field: ReadField) => ({
    ...{ ...settings, language, channel: field('channel'), agent: field('agent'), pr: field('pr') !== undefined },
    ...{
      users: listIn(field('users'), /[\n,]/),
      dirs: listIn(field('dirs'), /\n/),
      oversight: field('ask') ? 'ask' : 'auto',
    },
  });
  return (
    <SettingsForm name="chat" read={read}>
      <p className="text-quiet">{t('hint')}</p>
      <ul className="grid gap-1">
        {services.map(({ name, status, problem }) => (
          <li key={name} className="wrap-anywhere">
            <Status status={LOOKS[status]} label={LABELS[name]} />{' '}
            <span className="text-quiet">
              {status === 'no_token' ? t(`tokens.${name}`) : t(`status.${status}`)} {withoutCodes(problem ?? '')}
            </span>
          </li>
        ))}
      </ul>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <Field label={t('users')}>
          <textarea
            name="users"
            rows={3}
            defaultValue={settings.users.join('\n')}
            placeholder={'slack:U012AB3CD\ntelegram:12345678'}
            className={fieldClass}
          />
        </Field>
        <Field label={t('dirs')}>
          <textarea name="dirs" rows={3} defaultValue={settings.dirs.join('\n')} className={fieldClass} />
        </Field>
        <TextField label={t('channel')} name="channel" defaultValue={settings.channel} placeholder="slack:C012AB3CD" />
        <Field label={t('agent')}>
          <select name="agent" defaultValue={settings.agent} className={fieldClass}>
            <AgentOptions none={t('usualAgent')} agents={withModel(agents, settings.agent)} />
          </select>
        </Field>
      </div>
      {ignored.length > 0 && <p className="text-quiet text-xs">{t('ignored', { users: ignored.join(', ') })}</p>}
      <div className="grid gap-1">
        <Check name="pr" defaultChecked={settings.pr}>
          {t('pr')}
        </Check>
        <Check name="ask" defaultChecked={settings.oversight === 'ask'}>
          {t('ask')}
        </Check>
      </div>
    </SettingsForm>
  );
}
