import { fileURLToPath } from 'node:url';
import { createApp } from './src/app.js';
import { loadFeatures } from './src/features.js';

const { PORT = 3000, HOST = '127.0.0.1', DATA_DIR = fileURLToPath(new URL('data', import.meta.url)) } = process.env;

const server = createApp(loadFeatures(), DATA_DIR).listen(PORT, HOST, () => {
  console.log(`Listening on http://${HOST}:${server.address().port}`);
});
