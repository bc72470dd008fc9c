// Writes the service worker that keeps a copy of the site. web/offline.ts starts it.

import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

export const offline = (): Plugin[] =>
  VitePWA({
    injectRegister: false,
    manifest: false,
    workbox: {
      globPatterns: ['**/*'],
      globIgnores: ['licenses/**'],
      inlineWorkboxRuntime: true,
      // A newer copy takes over as soon as it is whole.
      skipWaiting: true,
      clientsClaim: true,
      // The page itself comes from the network while there is one, so nobody is held on an old release.
      navigateFallback: null,
      directoryIndex: null,
      runtimeCaching: [
        {
          urlPattern: ({ request }) => request.mode === 'navigate',
          handler: 'NetworkOnly',
          options: { precacheFallback: { fallbackURL: 'index.html' } },
        },
      ],
    },
  });
