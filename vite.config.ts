// The dashboard's build, and its server for `npm run dev`.

import tailwind from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type ProxyOptions } from 'vite';

/** Zeus refuses a request from another origin, unless it was started with `--origin` for this one. */
const zeus: ProxyOptions = { target: 'http://127.0.0.1:4747', ws: true };

/** Nothing is painted before the script has set the chosen theme. Vite writes the script's tag itself. */
const themeFirst: Plugin = {
  name: 'theme-first',
  transformIndexHtml: (html) => html.replace('<script type="module"', '$& blocking="render"'),
};

export default defineConfig({
  root: 'app/dashboard',
  plugins: [react(), tailwind(), themeFirst],
  // One script holds every page, since code that is fetched later crashes the page if the connection is lost just then.
  build: {
    outDir: '../../dist/dashboard',
    emptyOutDir: true,
    chunkSizeWarningLimit: 3000,
    license: { fileName: 'LICENSES.md' },
  },
  server: {
    host: '127.0.0.1',
    port: 5173,
    strictPort: true,
    proxy: { '^/api/': zeus, '^/socket.io/': zeus },
  },
});
