import { VerifyPage } from '../../components/kinds/verify/verify-page.tsx';
import { RecentRuns } from '../../components/start/recent-runs.tsx';
import { StartPage } from '../../components/start/start-page.tsx';

export default function Page() {
  return (
    <StartPage kind="verify">
      <VerifyPage />
      <RecentRuns />
    </StartPage>
  );
}
