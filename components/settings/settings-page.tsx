import { useTranslations } from 'use-intl';
import type { SettingsJson } from '../../lib/service/settings/json.ts';
import { useRoute } from '../data/api.ts';
import { useNotificationSetting } from '../shell/notifications.ts';
import { useAgents } from '../start/use-start.ts';
import { Check } from '../ui/check.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { AgentSettings } from './agent-settings.tsx';
import { Cache } from './cache.tsx';
import { ChatSettings } from './chat-settings.tsx';
import { FleetSettings } from './fleet-settings.tsx';
import { Tokens } from './tokens.tsx';
import { WebhookSettings } from './webhook-settings.tsx';

function BrowserNotifications() {
  const t = useTranslations('settings');
  const { state, turn } = useNotificationSetting();
  const isBarred = state === 'denied' || state === 'unsupported';
  return (
    <div className="grid gap-1 rounded-lg border bg-card p-4">
      <Check checked={state === 'on'} disabled={isBarred} onChange={(event) => turn(event.target.checked)}>
        {t('notify')}
      </Check>
      <p className="pl-5 text-quiet text-xs">{t(isBarred ? state : 'notifyHint')}</p>
    </div>
  );
}

export function SettingsPage() {
  const t = useTranslations('settings');
  const { data, error } = useRoute<SettingsJson>(['settings'], '/settings', { gcTime: 0 });
  const agents = useAgents().data?.agents;
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-5">
      <h1 className="font-semibold text-xl tracking-tight">{t('title')}</h1>
      <ErrorNotice error={error} />
      {data && agents && (
        <>
          <Panel title={t('agents')}>
            <AgentSettings saved={data.defaults} agents={agents} />
          </Panel>
          <Panel title={t('browser')}>
            <BrowserNotifications />
          </Panel>
          <Panel title={t('webhook')}>
            <WebhookSettings saved={data.webhook} failure={data.webhookFailure} />
          </Panel>
          <Panel title={t('chat')}>
            <ChatSettings agents={agents} />
          </Panel>
          <Panel title={t('limits')}>
            <FleetSettings saved={data.fleet} agents={agents} />
          </Panel>
          <Panel title={t('cache')}>
            <Cache />
          </Panel>
          <Panel title={t('tokens')}>
            <Tokens />
          </Panel>
        </>
      )}
    </div>
  );
}
