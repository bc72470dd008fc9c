// The parts of a call's memory that have names.

import { AVR_DATA_SPACE, type AddressRange, type Board } from '../../../emulator/boards.ts';
import type { ValueType } from '../../assembler/index.ts';
import type { Program } from '../../machine/index.ts';
import { Contract } from '../contract.ts';

export interface MemoryArea extends AddressRange {
  readonly name: string;
  readonly kind: 'buffer' | 'stack' | 'symbol' | 'ram';
  /** It is in the AVR's flash, whose addresses are apart from those of data. */
  readonly isInFlash?: boolean;
  /** Of its elements, where a contract says. */
  readonly type?: ValueType;
}

const STACK_ALIGNMENT = 16;

function buffersOf(program: Program, symbol: string, trailing: readonly string[]): MemoryArea[] {
  const { args, buffers } = program.machine.entered!;
  const contract = new Contract(program, symbol).arguments;
  const passed = args.flatMap((argument, index) => (argument instanceof Uint8Array ? { argument, index } : []));
  const unstated = [...trailing];
  return passed.map(({ argument, index }, buffer) => {
    // A user's contract may leave arguments out, and is then not to be trusted for their order.
    const stated = contract.length === args.length || trailing.length > 0 ? contract[index] : undefined;
    const name = stated?.name ?? unstated.shift() ?? `argument ${index + 1}`;
    return { name, kind: 'buffer', address: buffers[buffer]!, bytes: argument.length, type: stated?.type };
  });
}

/** As deep as the run ever goes. */
function stackOf({ machine, board }: Program): MemoryArea {
  const top = machine.entered!.options.stack ?? board.stack ?? board.ram.address + board.ram.bytes;
  machine.seek(0);
  const { sp } = machine.state();
  machine.seek(Infinity);
  const lowest = sp - machine.state().stackBytes - 1;
  const address = Math.max(lowest - (lowest % STACK_ALIGNMENT), board.ram.address);
  return { name: 'stack', kind: 'stack', address, bytes: top - address };
}

/** From an address as the linker has it. */
function placeOf({ cpu }: Board, address: number): Pick<MemoryArea, 'address' | 'isInFlash'> {
  if (cpu !== 'avr') return { address };
  return address < AVR_DATA_SPACE ? { address, isInFlash: true } : { address: address - AVR_DATA_SPACE };
}

function symbolsOf({ elf, board }: Program): MemoryArea[] {
  const data = elf.symbols.flatMap(({ name, address, size, section, type }) => {
    const home = section === 'absolute' ? undefined : elf.sections[section];
    const isData = home?.flags.allocated && (type === 'object' || !home.flags.executable) && /^[^$.]/.test(name);
    return isData ? { name, address, size, end: home.address + home.size } : [];
  });
  data.sort((a, b) => a.address - b.address);
  return data.map(({ name, address, size, end }, index) => ({
    name,
    kind: 'symbol',
    ...placeOf(board, address),
    bytes: Math.min(size || (data[index + 1]?.address ?? end) - address, end - address),
  }));
}

/**
 * Of the call of `symbol` that `program` has run to its end. `trailing` names the buffers that follow the contract's.
 * No two areas have one name.
 */
export function memoryMapOf(program: Program, symbol: string, trailing: readonly string[] = []): MemoryArea[] {
  const areas: MemoryArea[] = [
    ...buffersOf(program, symbol, trailing),
    stackOf(program),
    { name: 'RAM', kind: 'ram', ...program.board.ram },
    ...symbolsOf(program),
  ];
  const names = new Set<string>();
  return areas.filter(({ name, bytes }) => bytes > 0 && !names.has(name) && names.add(name));
}
