import { useCallback, useEffect, useId, useMemo } from 'react';
import { hex, type AddressRange, type MemoryArea, type ValueType } from '../../../library/index.ts';
import { ROW_PIXELS, useFollowingScroll, VISIBLE_ROWS } from '../../explorer/use-following-scroll.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import type { Side } from '../../runner/runner.ts';
import { useReply } from '../../runner/use-reply.ts';
import type { Debugging } from '../debugging.ts';
import { watchpointOf } from '../use-stops.ts';

export interface MemoryGridProps extends Debugging {
  readonly area: MemoryArea;
  readonly type: ValueType;
  readonly pixels: number;
  /** The index of the chosen element. */
  readonly chosen?: number;
  readonly onChoose: (index: number) => void;
  readonly onEnter?: () => void;
  /** Is told which bytes are on screen. */
  readonly onSight: (range?: AddressRange) => void;
}

/** By the bytes of an element. */
const CELL_PIXELS: Readonly<Record<number, number>> = { 1: 23, 2: 50, 4: 100 };
const HEADING_PIXELS = 84;
const ALL_IN_SIGHT = [0, 14] as const;
const SECRET = { className: 'secret', title: 'Secret' };

const overlaps = (range: AddressRange | undefined, address: number, bytes: number): boolean =>
  range !== undefined && range.bytes > 0 && range.address < address + bytes && address < range.address + range.bytes;

/** What the instruction that ran last has stored, and what it has loaded. */
function lastAccesses({ recording, position }: Side): [AddressRange, AddressRange] {
  const { dataAddresses, storedBytes, loadedBytes } = recording.trace.steps;
  const address = dataAddresses[position - 1] ?? 0;
  return [
    { address, bytes: storedBytes[position - 1] ?? 0 },
    { address, bytes: loadedBytes[position - 1] ?? 0 },
  ];
}

function elementOf(bytes: Uint8Array, { signed, bits }: ValueType): bigint {
  const word = bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return signed ? BigInt.asIntN(bits, word) : word;
}

/** The bytes of `held` that are at an address, if it has them all. */
function bytesAt(address: number, size: number, held?: Uint8Array, first = 0): Uint8Array | undefined {
  const offset = address - first;
  return held && offset >= 0 && offset + size <= held.length ? held.subarray(offset, offset + size) : undefined;
}

/** The bytes from `start` in the area that are in sight. Flash has no secrets to ask for. */
function useBytesInSight({ side, target, area, onSight }: MemoryGridProps, start: number, most: number) {
  const { instructions: position } = side.state;
  const [address, bytes, isInFlash] = [area.address + start, Math.min(most, area.bytes - start), area.isInFlash];
  const range = useMemo(() => ({ address, bytes, isInFlash }), [address, bytes, isInFlash]);
  useEffect(() => {
    onSight(range.isInFlash ? undefined : range);
    return () => onSight();
  }, [onSight, range]);
  return { range, ...useReply(useCallback(() => target.ask('memory', position, range), [target, position, range])) };
}

/** What marks out the `size` bytes at an address. */
function markerFor({ side, tint, stops, areas, area }: MemoryGridProps, size: number): (address: number) => object {
  if (area.isInFlash) return () => ({});
  const [stored, loaded] = lastAccesses(side);
  const watched = stops.watches.map((watch) => watchpointOf(watch, areas));
  // The AVR's stack pointer points at the next free byte.
  const lowestUsed = side.state.sp + Number(side.recording.cpu === 'avr');
  return (at) => ({
    ...(bytesAt(at, size, tint.memory?.masks, tint.memory?.address)?.some(Boolean) && SECRET),
    'data-access': overlaps(stored, at, size) ? 'stored' : overlaps(loaded, at, size) ? 'loaded' : undefined,
    'data-watched': watched.some((each) => overlaps(each, at, size)) || undefined,
    'data-free': (area.kind === 'stack' && at < lowestUsed) || undefined,
  });
}

/** In elements. */
function moveFor(key: string, columns: number): number | undefined {
  const page = ALL_IN_SIGHT[1] * columns;
  return { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, PageUp: -page, PageDown: page }[key];
}

const upTo = (from: number, most: number, limit: number): number[] =>
  Array.from({ length: Math.min(most, limit - from) }, (_, offset) => from + offset);

/** An area's elements. Only the rows in sight are fetched. */
export function MemoryGrid(props: MemoryGridProps): React.JSX.Element {
  const { side, area, type, pixels, chosen, onChoose, onEnter } = props;
  const [id, format, size] = [useId(), useFormat(), type.bits / 8];
  const columns = 2 ** Math.floor(Math.log2(Math.max((pixels - HEADING_PIXELS) / CELL_PIXELS[size]!, 1)));
  const count = Math.floor(area.bytes / size);
  const rowCount = Math.ceil(count / columns);
  const followed = chosen ?? (area.kind === 'stack' ? Math.max(side.state.sp - area.address, 0) / size : 0);
  const { first, scrollerProps } = useFollowingScroll(Math.floor(followed / columns), rowCount, ALL_IN_SIGHT);
  const start = Math.min(first * columns * size, area.bytes);
  const { range, answer, isPending } = useBytesInSight(props, start, VISIBLE_ROWS * columns * size);

  const marksAt = markerFor(props, size);
  const cell = (index: number): React.JSX.Element => {
    const at = area.address + index * size;
    const held = bytesAt(at, size, answer?.bytes, answer?.address);
    return (
      <span
        key={index % columns}
        id={`${id}${index}`}
        role="gridcell"
        aria-selected={index === chosen}
        {...marksAt(at)}
        onClick={() => onChoose(index)}
      >
        {held && (size === 1 ? hex(held[0]!, 2).slice(2) : format(elementOf(held, type), type))}
      </span>
    );
  };
  const onKeyDown = (event: React.KeyboardEvent): void => {
    const move = moveFor(event.key, columns);
    if (move) onChoose(chosen === undefined ? start / size : Math.min(Math.max(chosen + move, 0), count - 1));
    else if (event.key === 'Enter' && chosen !== undefined) onEnter?.();
    else return;
    event.preventDefault();
  };

  return (
    <div
      {...scrollerProps}
      className="memory"
      role="grid"
      aria-label={`Contents of ${area.name}`}
      aria-rowcount={rowCount}
      aria-busy={isPending}
      aria-activedescendant={overlaps(range, area.address + (chosen ?? -1) * size, size) ? `${id}${chosen}` : undefined}
      style={{ '--columns': columns } as React.CSSProperties}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rowCount * ROW_PIXELS, paddingTop: first * ROW_PIXELS }}>
        {upTo(first, VISIBLE_ROWS, rowCount).map((row) => (
          <div key={row - first} role="row" aria-rowindex={row + 1} style={{ height: ROW_PIXELS }}>
            <span role="rowheader">
              {area.kind === 'stack' || area.kind === 'ram'
                ? hex(area.address + row * columns * size, 4).slice(2)
                : `[${row * columns}]`}
            </span>
            {upTo(row * columns, columns, count).map(cell)}
          </div>
        ))}
      </div>
    </div>
  );
}
