import { DesignForm } from '../../components/kinds/design/design-form.tsx';
import { KindTabs } from '../../components/start/kind-tabs.tsx';

export default async function Page({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const { repo = '' } = await searchParams;
  return (
    <div className="mx-auto grid max-w-3xl grid-cols-1 gap-6 sm:pt-4">
      <KindTabs current="design" />
      <DesignForm repo={String(repo)} />
    </div>
  );
}
