// `useState` for whatever a link should hold.

import { useCallback, useContext, useEffect, useMemo } from 'react';
import { AddressContext, useAddress, type AddressStore } from './address.ts';
import type { Codec } from './codecs.ts';
import { hasState } from './format.ts';

/** Make it a constant of its module. Links last, so its name and what it accepts may only grow. */
export interface LinkField<Value> {
  readonly name: string;
  readonly codec: Codec<Value>;
  /** A later release may have another default, so any link with state spells this one out. */
  readonly isPinned?: boolean;
}

function reportDamage(store: AddressStore, name: string): void {
  store.addNotice(`This link is damaged: its “${name}” could not be read, and has been left out.`);
  store.change({ [name]: undefined });
}

/** Reads a field once, outside rendering. */
export function readField<Value>(store: AddressStore, { name, codec }: LinkField<Value>): Value | undefined {
  const text = store.current().fields[name];
  const value = text === undefined ? undefined : codec.read(text);
  if (text !== undefined && value === undefined) reportDamage(store, name);
  return value;
}

/**
 * The value is the same object for as long as its text is the same. It is `fallback` if the link has none or a damaged
 * one, which the reader is told about. Setting it adds no entry to the history.
 */
export function useLinkState<Value, Fallback extends Value | undefined = Value>(
  { name, codec, isPinned = false }: LinkField<Value>,
  fallback: Fallback,
): [Value | Fallback, (value: Value | undefined) => void] {
  const store = useContext(AddressContext);
  const fallbackText = fallback === undefined ? undefined : codec.write(fallback);
  const text = useAddress(({ fields }) => fields[name]) ?? fallbackText;
  const given = useMemo(() => (text === undefined ? undefined : codec.read(text)), [codec, text]);
  const isDamaged = text !== undefined && given === undefined;
  const needsPinning = useAddress(({ fields }) => isPinned && fields[name] === undefined && hasState(fields));
  useEffect(() => {
    if (isDamaged) reportDamage(store, name);
    else if (needsPinning) store.change({ [name]: fallbackText });
  }, [store, name, isDamaged, needsPinning, fallbackText]);

  const set = useCallback(
    (value: Value | undefined) => {
      const written = value === undefined ? undefined : codec.write(value);
      store.change({ [name]: written === fallbackText && !isPinned ? undefined : written });
    },
    [store, name, codec, isPinned, fallbackText],
  );
  return [given ?? fallback, set];
}
