import { useTranslations } from 'use-intl';
import { Route, Switch } from 'wouter';
import { Inbox } from '../../components/decisions/inbox.tsx';
import { FleetPage } from '../../components/fleet/fleet-page.tsx';
import { SCREENS } from '../../components/kinds/index.ts';
import { LessonsPage } from '../../components/lessons/lessons-page.tsx';
import { PullsPage } from '../../components/pulls/pulls-page.tsx';
import { HomePage } from '../../components/repository/home.tsx';
import { RunPage } from '../../components/run/run-page.tsx';
import { RunsPage } from '../../components/runs/runs-page.tsx';
import { SettingsPage } from '../../components/settings/settings-page.tsx';
import { SpendPage } from '../../components/spend/spend-page.tsx';
import { RecentRuns } from '../../components/start/recent-runs.tsx';
import { StartPage } from '../../components/start/start-page.tsx';
import { Empty } from '../../components/ui/panel.tsx';

export function Pages() {
  const t = useTranslations('shell');
  return (
    <Switch>
      {SCREENS.map(({ name, href, Start, startFillsPage }) => (
        <Route key={name} path={href}>
          <StartPage kind={name}>
            <Start />
            {!startFillsPage && <RecentRuns />}
          </StartPage>
        </Route>
      ))}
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
