// A copy of the site for use without a network. scripts/plugins/offline.ts builds what keeps it.

import { currentAddress } from './links/address.ts';

/** By then the page has all that it needs, and someone who only glanced at it has left. */
const DELAY_MILLISECONDS = 10_000;

/** Settles as true once the copy is whole, or as false where there can be none. */
export async function keepOffline(): Promise<boolean> {
  if (import.meta.env.DEV || currentAddress().fields.mode === 'embed') return false;
  try {
    await navigator.serviceWorker.register('sw.js');
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    // Storage is blocked, or the site is served without HTTPS. It works as before while there is a network.
    return false;
  }
}

export function keepOfflineLater(): void {
  addEventListener('load', () => setTimeout(() => void keepOffline(), DELAY_MILLISECONDS));
}
