import type { Address, AddressStore } from './address.ts';
import type { Link } from './format.ts';

/** An address that is not in the address bar, for one of several views on a page. */
export function localAddress(link: Link): AddressStore {
  const listeners = new Set<() => void>();
  let address: Address = { ...link, visit: 0, notices: [] };
  const publish = (changes: Partial<Address>): void => {
    address = { ...address, ...changes };
    for (const listener of listeners) listener();
  };
  return {
    current: () => address,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    change(changes) {
      const isNew = Object.entries(changes).some(([name, value]) => address.fields[name] !== value);
      if (isNew) publish({ fields: { ...address.fields, ...changes } });
    },
    addNotice: (notice) => publish({ notices: [...new Set([...address.notices, notice])] }),
  };
}
