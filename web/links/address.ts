// The address bar as a store. Views read and change it at once, and the browser's copy follows within a moment.

import { createContext, useContext, useSyncExternalStore } from 'react';
import { formatLink, MAX_LINK_CHARACTERS, parseLink, type Fields, type Link } from './format.ts';

export interface Address extends Link {
  /** Counts arrivals: by a link, by Back or Forward, or by typing. A view's own changes leave it alone. */
  readonly visit: number;
  /** What the reader should know about this link. */
  readonly notices: readonly string[];
}

/** Where a view keeps its state. */
export interface AddressStore {
  readonly current: () => Address;
  readonly subscribe: (listener: () => void) => () => void;
  readonly change: (changes: Fields) => void;
  readonly addNotice: (notice: string) => void;
}

/** Browsers ignore a page that rewrites its address more than 100 times in 30 seconds. */
const WRITE_INTERVAL_MILLISECONDS = 320;

const TOO_LONG = 'This view is too large for a link, so the address holds an earlier one.';

const listeners = new Set<() => void>();
let address = arrival(0);
/** The hash that `address` was read from or last written to. */
let knownHash = location.hash;
let isUnwritten = false;
let isResting = false;

function arrival(visit: number): Address {
  const { path, fields, notice } = parseLink(location.hash);
  return { path, fields, visit, notices: notice ? [notice] : [] };
}

function publish(changes: Partial<Address>): void {
  address = { ...address, ...changes };
  for (const listener of listeners) listener();
}

function write(): void {
  // A hash that differs has been navigated to, and its event is on the way.
  if (!isUnwritten || location.hash !== knownHash) return;
  isUnwritten = false;
  const link = formatLink(address);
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
  const next = arrival(address.visit + 1);
  // An embed stays one wherever its links lead.
  isUnwritten = address.fields.mode === 'embed' && next.fields.mode !== 'embed';
  knownHash = location.hash;
  publish(isUnwritten ? { ...next, fields: { ...next.fields, mode: 'embed' } } : next);
  write();
});

// Back should return to the very view that was left, and the address bar should be right when someone goes to copy it.
addEventListener('click', ({ target }) => target instanceof Element && target.closest('a') && write(), true);
addEventListener('blur', write);

export const currentAddress = (): Address => address;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The address bar, except for a view that stands in prose. */
export const AddressContext = createContext<AddressStore>({
  current: currentAddress,
  subscribe,
  change: changeAddress,
  addNotice,
});

/** Renders again only when what `select` picks changes, so it must not make a new object. */
export function useAddress<Part>(select: (address: Address) => Part): Part {
  const store = useContext(AddressContext);
  return useSyncExternalStore(store.subscribe, () => select(store.current()));
}

/** Changes the current entry of the history. A field that is set to undefined is removed. */
export function changeAddress(changes: Fields, path: string = address.path): void {
  if (path === address.path && Object.entries(changes).every(([name, value]) => address.fields[name] === value)) return;
  isUnwritten = true;
  publish({ path, fields: { ...address.fields, ...changes } });
  if (!isResting) writeAndRest();
}

/** The current view's link, with some changes. */
export function linkWith(changes: Fields, { path, fields }: Link = address): string {
  return formatLink({ path, fields: { ...fields, ...changes } });
}

/** Goes to a link, so that Back returns. */
export function navigate(link: string): void {
  write();
  location.hash = link;
}

/** It is shown until the next visit. */
export function addNotice(notice: string): void {
  if (!address.notices.includes(notice)) publish({ notices: [...address.notices, notice] });
}

export function dismissNotices(): void {
  publish({ notices: [] });
}
