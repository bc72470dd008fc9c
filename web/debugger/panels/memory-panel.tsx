import { useState } from 'react';
import { CPUS, hex, registerNames, type MemoryArea, type ValueType } from '../../../library/index.ts';
import { oneOf, shortText, wholeNumber } from '../../links/codecs.ts';
import { countOf } from '../../numbers.tsx';
import { useWidth } from '../../pictures/use-width.ts';
import type { Side } from '../../runner/runner.ts';
import type { Debugging } from '../debugging.ts';
import { MemoryGrid, type MemoryGridProps } from './memory-grid.tsx';
import { isSameWatch, nameOfBytes, useMachineState, type Watch } from '../use-stops.ts';
import { writerOf } from '../use-travel.ts';

export type MemoryPanelProps = Debugging & Pick<MemoryGridProps, 'onSight'>;

const TYPES = {
  u8: { signed: false, bits: 8 },
  i16: { signed: true, bits: 16 },
  u16: { signed: false, bits: 16 },
  i32: { signed: true, bits: 32 },
  u32: { signed: false, bits: 32 },
} as const satisfies Record<string, ValueType>;

type TypeName = keyof typeof TYPES;

const TYPE_NAMES = Object.keys(TYPES) as TypeName[];
const AREA = { name: 'memory', codec: shortText };
const TYPE = { name: 'type', codec: oneOf(TYPE_NAMES) };
/** In bytes from the start of the area. */
const CELL = { name: 'cell', codec: wholeNumber() };

const POINTERS: Readonly<Record<string, number>> = { x: 26, y: 28, z: 30 };

/** The smallest area that holds all of those bytes. */
const homeOf = (
  areas: readonly MemoryArea[],
  address: number,
  bytes: number,
  isInFlash?: boolean,
): MemoryArea | undefined =>
  areas
    .filter((area) => area.isInFlash === isInFlash)
    .filter((area) => area.address <= address && address + bytes <= area.address + area.bytes)
    .sort((a, b) => a.bytes - b.bytes)[0];

/** The arrays that the kernels in this excerpt have been passed, unless they are the run's own buffers. */
function argumentsAt({ recording, position }: Side, areas: readonly MemoryArea[]): MemoryArea[] {
  const passed = recording.trace.values.filter((value) => value.contract && value.position <= position);
  return Array.from(new Map(passed.map((value) => [value.name, value])).values(), ({ name, value, type }) => ({
    name: `*${name}`,
    kind: 'buffer' as const,
    address: Number(value),
    bytes: (type.length! * type.bits) / 8,
    type,
  })).filter(({ address, bytes }) => (homeOf(areas, address, bytes)?.bytes ?? 0) > bytes);
}

/** `text` is a number, or a register that holds an address. */
function addressNamed(text: string, { recording, state }: Side): number {
  const name = text.trim().toLowerCase();
  const number = registerNames(CPUS[recording.cpu].instructionSet).indexOf(name);
  if (name === 'sp') return state.sp;
  if (recording.cpu !== 'avr') return state.registers[number] ?? Number(name || NaN);
  const low = Object.hasOwn(POINTERS, name) ? POINTERS[name]! : number;
  return low < 0 ? Number(name || NaN) : state.registers[low]! + 256 * (state.registers[low + 1] ?? 0);
}

function usualType({ type }: MemoryArea): TypeName {
  return TYPE_NAMES.find((name) => TYPES[name].bits === type?.bits && TYPES[name].signed === type.signed) ?? 'u8';
}

function GoTo({ onGo }: { readonly onGo: (text: string) => boolean }): React.JSX.Element {
  const [isWrong, setIsWrong] = useState(false);
  return (
    <>
      <input
        aria-label="Go to an address or a register's target"
        placeholder="Go to 0x… or sp"
        aria-invalid={isWrong}
        onChange={() => setIsWrong(false)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && setIsWrong(!onGo(currentTarget.value))}
      />
      {isWrong && (
        <span className="problem" role="alert">
          No data is there.
        </span>
      )}
    </>
  );
}

interface CellActionsProps extends Debugging {
  readonly address: number;
  readonly bytes: number;
  readonly onTrace: () => void;
}

function CellActions({ stops, areas, address, bytes, onTrace }: CellActionsProps): React.JSX.Element {
  const home = homeOf(areas, address, bytes)!;
  const watches = (['write', 'read'] as const).map((on): Watch => ({
    on,
    area: home.name,
    offset: address - home.address,
    bytes,
  }));
  return (
    <div className="debug-actions">
      <button onClick={onTrace}>Where was it written?</button>
      {watches.map((watch) => (
        <button
          key={watch.on}
          aria-pressed={stops.watches.some((each) => isSameWatch(each, watch))}
          onClick={() => stops.toggleWatch(watch)}
        >
          Watch {watch.on}s
        </button>
      ))}
    </div>
  );
}

/** One area of memory, as bytes or as coefficients. With no element chosen, the buttons are about all of it. */
export function MemoryPanel(props: MemoryPanelProps): React.JSX.Element {
  const { side, target, travel, areas } = props;
  const [measured, pixels] = useWidth<HTMLDivElement>();
  const [areaName, setArea] = useMachineState(target, AREA);
  const [chosenType, setType] = useMachineState(target, TYPE);
  const [cell, setCell] = useMachineState(target, CELL);
  const offered = [...argumentsAt(side, areas), ...areas];
  const named = offered.find(({ name }) => name === areaName);
  const area = named ?? areas[0];
  const typeName = chosenType ?? (area ? usualType(area) : 'u8');
  const size = TYPES[typeName].bits / 8;
  const index = Math.floor((cell ?? Infinity) / size);
  const chosen = named && (index + 1) * size <= named.bytes ? index : undefined;

  const show = (name: string, offset?: number): void => {
    if (name !== area?.name) setType(undefined);
    setArea(name);
    setCell(offset);
  };
  const goTo = (text: string): boolean => {
    const address = addressNamed(text, side);
    const home = Number.isInteger(address) ? homeOf(offered, address, 1, area?.isInFlash) : undefined;
    if (home) show(home.name, address - home.address);
    return home !== undefined;
  };
  if (!area) return <div ref={measured} />;
  const [offset, bytes] = chosen === undefined ? [0, area.bytes] : [chosen * size, size];
  const [name, address] = [nameOfBytes(area, offset, bytes), area.address + offset];
  const trace = (): void => travel.start(writerOf(name, { watchpoints: [{ on: 'write', address, bytes }] }));
  return (
    <div ref={measured}>
      <div className="debug-tools">
        <select aria-label="Area" value={area.name} onChange={(event) => show(event.target.value)}>
          {offered.map((each) => (
            <option key={each.name}>{each.name}</option>
          ))}
        </select>
        <select aria-label="Read as" value={typeName} onChange={(event) => setType(event.target.value as TypeName)}>
          {TYPE_NAMES.map((each) => (
            <option key={each} value={each}>
              {each === 'u8' ? 'bytes' : each}
            </option>
          ))}
        </select>
        <GoTo onGo={goTo} />
      </div>
      <MemoryGrid
        key={area.name}
        {...props}
        {...{ area, pixels, chosen }}
        type={TYPES[typeName]}
        onChoose={(element) => show(area.name, element * size)}
        onEnter={area.isInFlash ? undefined : trace}
      />
      <div className="debug-detail" role="group" aria-label="Chosen memory">
        <p>
          <strong>{name}</strong>: {countOf(bytes, 'byte')} at <code>{hex(address)}</code>
          {area.isInFlash && ' in flash, which cannot be watched.'}
        </p>
        {!area.isInFlash && <CellActions {...props} {...{ address, bytes }} onTrace={trace} />}
      </div>
    </div>
  );
}
