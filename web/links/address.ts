// The address bar as a store. Views read and change it at once, and the browser's copy follows within a moment.

import { createContext, useContext, useSyncExternalStore } from 'react';
import { addressStore, type Address, type AddressStore } from './address-store.ts';
import { formatLink, MAX_LINK_CHARACTERS, parseLink, type Fields, type Link } from './format.ts';

export type { AddressStore };

/** Browsers ignore a page that rewrites its address more than 100 times in 30 seconds. */
const WRITE_INTERVAL_MILLISECONDS = 320;

const TOO_LONG = 'This view is too large for a link, so the address holds an earlier one.';

const bar = addressStore(arrival(0), () => {
  isUnwritten = true;
  if (!isResting) writeAndRest();
});
/** The hash that the store was read from or last written to. */
let knownHash = location.hash;
let isUnwritten = false;
let isResting = false;

function arrival(visit: number): Address {
  const { path, fields, notice } = parseLink(location.hash);
  return { path, fields, visit, notices: notice ? [notice] : [] };
}

function write(): void {
  // A hash that differs has been navigated to, and its event is on the way.
  if (!isUnwritten || location.hash !== knownHash) return;
  isUnwritten = false;
  const link = formatLink(bar.current());
  if (link.length > MAX_LINK_CHARACTERS) return addNotice(TOO_LONG);
  history.replaceState(history.state, '', link);
  knownHash = location.hash;
}

function writeAndRest(): void {
  isResting = isUnwritten;
  write();
  if (isResting) setTimeout(writeAndRest, WRITE_INTERVAL_MILLISECONDS);
}

addEventListener('hashchange', () => {
  const { visit, fields } = bar.current();
  const next = arrival(visit + 1);
  // An embed stays one wherever its links lead.
  isUnwritten = fields.mode === 'embed' && next.fields.mode !== 'embed';
  knownHash = location.hash;
  bar.publish(isUnwritten ? { ...next, fields: { ...next.fields, mode: 'embed' } } : next);
  write();
});

// Back should return to the very view that was left, and the address bar should be right when someone goes to copy it.
addEventListener('click', ({ target }) => target instanceof Element && target.closest('a') && write(), true);
addEventListener('blur', write);

export const currentAddress: AddressStore['current'] = bar.current;

/** Changes the current entry of the history. */
export const changeAddress: AddressStore['change'] = bar.change;

export const addNotice: AddressStore['addNotice'] = bar.addNotice;

/** Where a view keeps its state: the address bar, except for a view that stands in prose. */
export const AddressContext = createContext(bar);

/** Renders again only when what `select` picks changes, so it must not make a new object. */
export function useAddress<Part>(select: (address: Address) => Part): Part {
  const store = useContext(AddressContext);
  return useSyncExternalStore(store.subscribe, () => select(store.current()));
}

/** The current view's link, with some changes. */
export function linkWith(changes: Fields, { path, fields }: Link = bar.current()): string {
  return formatLink({ path, fields: { ...fields, ...changes } });
}

/** Goes to a link, so that Back returns. */
export function navigate(link: string): void {
  write();
  location.hash = link;
}

export const dismissNotices = (): void => bar.publish({ notices: [] });
