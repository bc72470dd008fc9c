// The app's addresses. They live in the hash, so that it works from any folder of any static host.

import { useSyncExternalStore } from 'react';

export type Route = { readonly cpu: string } & (
  | { readonly page: 'comparison' | 'catalog' }
  | { readonly page: 'entry'; readonly id: string }
  | { readonly page: 'missing' }
);

const DEFAULT_CPU = 'cortex-m3';
const EXPLORE = '/explore/';

function parseRoute(hash: string): Route {
  const [path = '', query] = hash.slice(1).split('?');
  const cpu = new URLSearchParams(query).get('cpu') ?? DEFAULT_CPU;
  if (path === '' || path === '/') return { page: 'comparison', cpu };
  if (`${path}/` === EXPLORE || path === EXPLORE) return { page: 'catalog', cpu };
  return path.startsWith(EXPLORE) ? { page: 'entry', id: path.slice(EXPLORE.length), cpu } : { page: 'missing', cpu };
}

export const comparisonLink = (cpu: string): string => (cpu === DEFAULT_CPU ? '#/' : `#/?cpu=${cpu}`);
export const catalogLink = (cpu: string): string => `#${EXPLORE}?cpu=${cpu}`;
export const entryLink = (id: string, cpu: string): string => `#${EXPLORE}${id}?cpu=${cpu}`;

export function navigate(link: string): void {
  location.hash = link;
}

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

export function useRoute(): Route {
  return parseRoute(useSyncExternalStore(onHashChange, () => location.hash));
}
