import { RecentRuns } from '../components/start/recent-runs.tsx';
import { StartForm } from '../components/start/start-form.tsx';

export default function Home() {
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-10 pt-4 sm:pt-10">
      <StartForm />
      <RecentRuns />
    </div>
  );
}
