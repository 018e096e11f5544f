import { AskPage } from '../../components/kinds/ask/ask-page.tsx';
import { RecentRuns } from '../../components/start/recent-runs.tsx';
import { StartPage } from '../../components/start/start-page.tsx';

export default function Page() {
  return (
    <StartPage kind="ask">
      <AskPage />
      <RecentRuns />
    </StartPage>
  );
}
