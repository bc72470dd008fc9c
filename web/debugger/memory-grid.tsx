import { useCallback, useEffect, useId, useMemo } from 'react';
import { hex, type AddressRange, type MemoryArea, type ValueType } from '../../library/index.ts';
import { ROW_PIXELS, useFollowingScroll, VISIBLE_ROWS } from '../explorer/use-following-scroll.ts';
import { useFormat } from '../explorer/value-format.tsx';
import type { Side } from '../runner/runner.ts';
import { useAnswer } from '../runner/use-answer.ts';
import type { Debugging } from './debugging.ts';
import { watchpointOf } from './use-stops.ts';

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

/** An area's elements. Only the rows in sight are fetched. */
export function MemoryGrid(props: MemoryGridProps): React.JSX.Element {
  const { side, target, tint, stops, areas, area, type, pixels, chosen, onChoose, onEnter, onSight } = props;
  const [id, format, size] = [useId(), useFormat(), type.bits / 8];
  const columns = 2 ** Math.floor(Math.log2(Math.max((pixels - HEADING_PIXELS) / CELL_PIXELS[size]!, 1)));
  const count = Math.floor(area.bytes / size);
  const rowCount = Math.ceil(count / columns);
  const { sp, instructions: position } = side.state;
  const followed = chosen ?? (area.kind === 'stack' ? Math.max(sp - area.address, 0) / size : 0);
  const { first, scrollerProps } = useFollowingScroll(Math.floor(followed / columns), rowCount, ALL_IN_SIGHT);

  const start = Math.min(first * columns * size, area.bytes);
  const [address, bytes] = [area.address + start, Math.min(VISIBLE_ROWS * columns * size, area.bytes - start)];
  const { isInFlash } = area;
  const range = useMemo(() => ({ address, bytes, isInFlash }), [address, bytes, isInFlash]);
  const { answer, isPending } = useAnswer(
    useCallback(() => target.ask('memory', position, range), [target, position, range]),
  );
  useEffect(() => {
    onSight(range.isInFlash ? undefined : range);
    return () => onSight();
  }, [onSight, range]);

  const [stored, loaded] = isInFlash ? [] : lastAccesses(side);
  const watched = isInFlash ? [] : stops.watches.map((watch) => watchpointOf(watch, areas));
  const cell = (index: number): React.JSX.Element => {
    const at = area.address + index * size;
    const held = bytesAt(at, size, answer?.bytes, answer?.address);
    const isSecret = !isInFlash && bytesAt(at, size, tint.memory?.masks, tint.memory?.address)?.some(Boolean);
    return (
      <span
        key={index % columns}
        id={`${id}${index}`}
        role="gridcell"
        className={isSecret ? 'secret' : undefined}
        title={isSecret ? 'Secret' : undefined}
        aria-selected={index === chosen}
        data-access={overlaps(stored, at, size) ? 'stored' : overlaps(loaded, at, size) ? 'loaded' : undefined}
        data-watched={watched.some((each) => overlaps(each, at, size)) || undefined}
        data-free={(area.kind === 'stack' && at < sp + Number(side.recording.cpu === 'avr')) || undefined}
        onClick={() => onChoose(index)}
      >
        {held && (size === 1 ? hex(held[0]!, 2).slice(2) : format(elementOf(held, type), type))}
      </span>
    );
  };
  const onKeyDown = (event: React.KeyboardEvent): void => {
    const page = ALL_IN_SIGHT[1] * columns;
    const moves = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
    };
    const move = moves[event.key as keyof typeof moves] as number | undefined;
    if (move) onChoose(chosen === undefined ? start / size : Math.min(Math.max(chosen + move, 0), count - 1));
    else if (event.key === 'Enter' && chosen !== undefined) onEnter?.();
    else return;
    event.preventDefault();
  };
  const upTo = (from: number, most: number, limit: number): number[] =>
    Array.from({ length: Math.min(most, limit - from) }, (_, offset) => from + offset);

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
