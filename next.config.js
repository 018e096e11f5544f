/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  // Only the page that is asked for is loaded.
  experimental: { preloadEntriesOnStart: false },
  // `npm run typecheck` checks the types of all the source, once.
  typescript: { ignoreBuildErrors: true },
};
