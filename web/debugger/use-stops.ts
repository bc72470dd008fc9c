// A machine's breakpoints and watchpoints, which the link holds.

import { useCallback, useMemo } from 'react';
import { hex, type MemoryArea, type Watchpoint } from '../../library/index.ts';
import { listOf, type Codec } from '../links/codecs.ts';
import { useLinkState, type LinkField } from '../links/use-link-state.ts';
import { useReply } from '../runner/use-reply.ts';
import type { Target } from './target.ts';

/** It is placed within an area, so that it stays on its data when the board or the layout changes. */
export interface Watch extends Pick<Watchpoint, 'on' | 'bytes'> {
  readonly area: string;
  readonly offset: number;
}

export interface Stops {
  /** Addresses, lines and labels. */
  readonly places: readonly string[];
  readonly addresses?: ReadonlyMap<string, ReadonlySet<number>>;
  readonly watches: readonly Watch[];
  readonly setPlaces: (places: readonly string[]) => void;
  readonly toggleWatch: (watch: Watch) => void;
}

const NAME: Codec<string> = {
  read: (text) => (/^.{1,300}$/.test(text) ? text.replace(/%(25|2C)/g, decodeURIComponent) : undefined),
  write: (name) => name.replace(/[%,]/g, encodeURIComponent),
};

const WATCH: Codec<Watch> = {
  read(text) {
    const [, on, name = '', offset, bytes] = /^(read|write):(.+):(\d{1,9}):([1-9]\d{0,8})$/.exec(text) ?? [];
    const area = NAME.read(name);
    return area ? { on: on as Watch['on'], area, offset: Number(offset), bytes: Number(bytes) } : undefined;
  },
  write: ({ on, area, offset, bytes }) => `${on}:${NAME.write(area)}:${offset}:${bytes}`,
};

/** Each stop slows a search a little. */
export const MOST_STOPS = 64;
const NONE: readonly never[] = [];

function fewOf<Item>(item: Codec<Item>): Codec<readonly Item[]> {
  const list = listOf(item);
  return { ...list, read: (text) => (text.split(',').length > MOST_STOPS ? undefined : list.read(text)) };
}

const PLACES = { name: 'break', codec: fewOf(NAME) };
const WATCHES = { name: 'watch', codec: fewOf(WATCH) };

/** The second machine's field has a 2 after its name. */
export function useMachineState<Value>(
  { index }: Target,
  field: LinkField<Value>,
): [Value | undefined, (value: Value | undefined) => void] {
  return useLinkState({ ...field, name: index === 0 ? field.name : `${field.name}${index + 1}` }, undefined);
}

export const isSameWatch = (a: Watch, b: Watch): boolean => WATCH.write(a) === WATCH.write(b);

export function useStops(target: Target): Stops {
  const [places = NONE, setPlaces] = useMachineState(target, PLACES);
  const [watches = NONE, setWatches] = useMachineState(target, WATCHES);
  const { answer: addresses } = useReply(useCallback(() => target.ask('resolve', places), [target, places]));
  return useMemo(() => {
    const kept = <Item>(items: readonly Item[]): Item[] | undefined =>
      items.length > 0 ? [...new Set(items)].slice(-MOST_STOPS) : undefined;
    return {
      places,
      addresses,
      watches,
      setPlaces: (all) => setPlaces(kept(all)),
      toggleWatch(watch) {
        const others = watches.filter((each) => !isSameWatch(each, watch));
        setWatches(kept(others.length < watches.length ? others : [...watches, watch]));
      },
    };
  }, [places, addresses, watches, setPlaces, setWatches]);
}

/** Undefined if this run has no such memory. */
export function watchpointOf({ on, area, offset, bytes }: Watch, areas: readonly MemoryArea[]): Watchpoint | undefined {
  const home = areas.find(({ name }) => name === area);
  return home && !home.isInFlash && offset + bytes <= home.bytes
    ? { on, address: home.address + offset, bytes }
    : undefined;
}

/** Such as `a[5]`, or an address where there is no better name. */
export function nameOfBytes(area: MemoryArea, offset: number, bytes: number): string {
  if (bytes === area.bytes) return area.name;
  const isElement = offset % bytes === 0 && (area.kind === 'buffer' || area.kind === 'symbol');
  return isElement ? `${area.name}[${offset / bytes}]` : hex(area.address + offset);
}

export function nameOfWatch({ area, offset, bytes }: Watch, areas: readonly MemoryArea[]): string {
  const home = areas.find(({ name }) => name === area);
  return home ? nameOfBytes(home, offset, bytes) : area;
}

/** Without the folders of its file. */
export const nameOfPlace = (place: string): string => place.slice(place.lastIndexOf('/') + 1);
