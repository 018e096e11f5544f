import { WorkflowPage } from '../../components/kinds/workflow/workflow-page.tsx';
import { KindTabs } from '../../components/start/kind-tabs.tsx';
import { RecentRuns } from '../../components/start/recent-runs.tsx';

export default function Page() {
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-6 sm:pt-4">
      <KindTabs current="workflow" />
      <WorkflowPage />
      <RecentRuns />
    </div>
  );
}
