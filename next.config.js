/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm run typecheck` checks the types of all the source, once.
  typescript: { ignoreBuildErrors: true },
};
