import { MilestonePage } from '../../components/kinds/milestone/milestone-page.tsx';
import { KindTabs } from '../../components/start/kind-tabs.tsx';

export default async function Page({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const { repo = '', file = '' } = await searchParams;
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-6 sm:pt-4">
      <KindTabs current="milestone" />
      <MilestonePage first={{ repo: String(repo), file: String(file) }} />
    </div>
  );
}
