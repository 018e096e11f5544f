import type { ComponentType } from 'react';
import { useTranslations } from 'use-intl';
import { Route, Switch } from 'wouter';
import { inAddress } from '../../components/data/address.ts';
import { Inbox } from '../../components/decisions/inbox.tsx';
import { FleetPage } from '../../components/fleet/fleet-page.tsx';
import { AskForm } from '../../components/kinds/ask/ask-form.tsx';
import { StartForm } from '../../components/kinds/build/start-form.tsx';
import { ChangeForm } from '../../components/kinds/change/change-form.tsx';
import { DesignForm } from '../../components/kinds/design/design-form.tsx';
import { SCREENS } from '../../components/kinds/index.ts';
import { MilestonePage } from '../../components/kinds/milestone/milestone-page.tsx';
import { VerifyForm } from '../../components/kinds/verify/verify-form.tsx';
import { WorkflowPage } from '../../components/kinds/workflow/workflow-page.tsx';
import { LessonsPage } from '../../components/lessons/lessons-page.tsx';
import { PullsPage } from '../../components/pulls/pulls-page.tsx';
import { HomePage } from '../../components/repository/home.tsx';
import { RunPage } from '../../components/run/run-page.tsx';
import { RunsPage } from '../../components/runs/runs-page.tsx';
import { SettingsPage } from '../../components/settings/settings-page.tsx';
import { SpendPage } from '../../components/spend/spend-page.tsx';
import { RecentRuns } from '../../components/start/recent-runs.tsx';
import { RepositoryPage } from '../../components/start/repository-page.tsx';
import { StartPage } from '../../components/start/start-page.tsx';
import { Empty } from '../../components/ui/panel.tsx';

const withRecentRuns = (Form: ComponentType) => () => (
  <>
    <Form />
    <RecentRuns />
  </>
);

function InRepository({ kind, Form }: { kind: 'ask' | 'change' | 'verify'; Form: ComponentType<{ repo: string }> }) {
  const t = useTranslations(kind);
  return <RepositoryPage title={t('title')} lead={t('lead')} Form={Form} />;
}

/** Where each kind of run is started. */
const STARTS: Record<(typeof SCREENS)[number]['name'], ComponentType> = {
  ask: withRecentRuns(() => <InRepository kind="ask" Form={AskForm} />),
  build: withRecentRuns(StartForm),
  change: withRecentRuns(() => <InRepository kind="change" Form={ChangeForm} />),
  design: () => <DesignForm repo={inAddress('repo')} />,
  milestone: () => <MilestonePage first={{ repo: inAddress('repo'), file: inAddress('file') }} />,
  verify: withRecentRuns(() => <InRepository kind="verify" Form={VerifyForm} />),
  workflow: withRecentRuns(WorkflowPage),
};

export function Pages() {
  const t = useTranslations('shell');
  return (
    <Switch>
      {SCREENS.map(({ name, href }) => {
        const Start = STARTS[name];
        return (
          <Route key={name} path={href}>
            <StartPage kind={name}>
              <Start />
            </StartPage>
          </Route>
        );
      })}
      <Route path="/repository" component={HomePage} />
      <Route path="/runs" component={RunsPage} />
      <Route path="/runs/:id">{({ id }) => <RunPage key={id} id={id} />}</Route>
      <Route path="/inbox" component={Inbox} />
      <Route path="/pulls" component={PullsPage} />
      <Route path="/spend" component={SpendPage} />
      <Route path="/lessons" component={LessonsPage} />
      <Route path="/fleet" component={FleetPage} />
      <Route path="/settings" component={SettingsPage} />
      <Route>
        <Empty>{t('noPage')}</Empty>
      </Route>
    </Switch>
  );
}
