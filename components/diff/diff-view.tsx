import dynamic from 'next/dynamic';

/** The highlighter is large, so it is fetched when a diff is first shown. */
export const DiffView = dynamic(() => import('./diff-files.tsx'), { ssr: false });
