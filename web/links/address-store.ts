// An address that views read and change. The address bar is one, and each view that stands in prose has its own.

import type { Fields, Link } from './format.ts';

export interface Address extends Link {
  /** Counts arrivals: by a link, by Back or Forward, or by typing. A view's own changes leave it alone. */
  readonly visit: number;
  /** What the reader should know about this link. */
  readonly notices: readonly string[];
}

export interface AddressStore {
  readonly current: () => Address;
  readonly subscribe: (listener: () => void) => () => void;
  readonly publish: (changes: Partial<Address>) => void;
  /** A field that is set to undefined is removed. */
  readonly change: (changes: Fields, path?: string) => void;
  /** It is shown until the next visit. */
  readonly addNotice: (notice: string) => void;
}

/** `onChange` is told of a view's own changes. */
export function addressStore(initial: Link & Partial<Address>, onChange?: () => void): AddressStore {
  const listeners = new Set<() => void>();
  let address: Address = { visit: 0, notices: [], ...initial };
  const publish = (changes: Partial<Address>): void => {
    address = { ...address, ...changes };
    for (const listener of listeners) listener();
  };
  return {
    current: () => address,
    publish,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    change(changes, path = address.path) {
      if (path === address.path && Object.entries(changes).every(([name, value]) => address.fields[name] === value))
        return;
      publish({ path, fields: { ...address.fields, ...changes } });
      onChange?.();
    },
    addNotice(notice) {
      if (!address.notices.includes(notice)) publish({ notices: [...address.notices, notice] });
    },
  };
}
