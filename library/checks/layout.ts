// Where a checked call's data lies, and which of it is secret, undefined or out of bounds.

import { AVR_DATA_SPACE, type AddressRange } from '../../emulator/boards.ts';
import { FLASH_SHADOW, type AREA_KINDS } from '../../emulator/checks/protocol.ts';
import type { Parameter } from '../assembler/index.ts';
import { byteLength, registersOf } from '../catalog/contract.ts';
import { resultRegisters, type EnteredCall, type Machine, type Program } from '../machine/index.ts';
import type { Role, Subject } from './subject.ts';

export interface Area extends AddressRange {
  readonly kind: (typeof AREA_KINDS)[number];
}

/** A buffer that was passed, or the data of a symbol. */
export interface Buffer extends AddressRange {
  readonly role: Role;
}

export interface Layout {
  readonly buffers: readonly Buffer[];
  readonly areas: readonly Area[];
  /** The memory that must be defined when the function returns. */
  readonly results: readonly (AddressRange & { readonly name: string })[];
}

export const holds = ({ address, bytes }: AddressRange, other: number): boolean =>
  other >= address && other < address + bytes;

/** From an ELF file's address to one that the checkers know. */
function dataAddress({ board }: Program, address: number): number {
  if (board.cpu !== 'avr') return address;
  return address >= AVR_DATA_SPACE ? address - AVR_DATA_SPACE : address + FLASH_SHADOW;
}

/** One that has no size reaches to the next symbol. */
function rangeOfSymbol(program: Program, name: string): AddressRange {
  const { address, size, section } = program.symbols.find(name);
  if (section === 'absolute') return { address, bytes: size };
  const home = program.elf.sections[section]!;
  const later = program.elf.symbols.filter((each) => each.section === section && each.address > address);
  const end = later.reduce((nearest, each) => Math.min(nearest, each.address), home.address + home.size);
  return { address: dataAddress(program, address), bytes: size || end - address };
}

const rangeOf = ({ address, bytes }: Buffer, { place, type }: Parameter): AddressRange => {
  const offset = place.kind === 'memory' ? place.offset : 0;
  return { address: address + offset, bytes: Math.max(0, Math.min(byteLength(type), bytes - offset)) };
};

function areasOf(buffer: Buffer, { outputs }: Subject): Area[] {
  const { address, bytes, role } = buffer;
  const inputs = role.parameters.filter(({ form }) => form === 'in');
  const isDescribed = role.parameters.length > 0 && (outputs !== undefined || inputs.some(({ secret }) => secret));
  if (!isDescribed) return [{ address, bytes, kind: role.isSecret ? 'secret' : 'known' }];
  return [
    { address, bytes, kind: outputs ? 'undefined' : 'known' },
    ...inputs.map((input): Area => ({ ...rangeOf(buffer, input), kind: input.secret ? 'secret' : 'known' })),
  ];
}

function resultsIn(buffer: Buffer, { outputs }: Subject): Layout['results'] {
  if (!outputs) return [{ ...buffer, name: buffer.role.name }];
  const wanted = buffer.role.parameters.filter(({ form, name }) => form === 'out' && outputs.includes(name));
  return wanted.map((output) => ({ ...rangeOf(buffer, output), name: output.name }));
}

/**
 * Enters the call on `machine`, with `gap` bytes before each buffer, so that running past the end of one does not
 * just reach the next.
 */
export function layOut(subject: Subject, call: EnteredCall, machine: Machine, gap: number): Layout {
  const { program, roles } = subject;
  const last = call.args.findLastIndex((argument) => argument instanceof Uint8Array);
  const spaced = call.args.map((argument, index) => {
    if (!(argument instanceof Uint8Array) || index === last) return argument;
    const padded = new Uint8Array(argument.length + gap);
    padded.set(argument);
    return padded;
  });
  const first = call.buffers[0] === undefined ? undefined : call.buffers[0] + gap;
  const addresses = [...machine.enter(call.address, spaced, { ...call.options, buffers: first })];
  const buffers = call.args.flatMap((argument, index): Buffer | [] => {
    const role = roles[index]!;
    if (role.symbol) return { ...rangeOfSymbol(program, role.symbol), role };
    return argument instanceof Uint8Array ? { address: addresses.shift()!, bytes: argument.length, role } : [];
  });

  // Extra RAM that holds neither the stack nor a buffer is there for the program to use as it likes.
  const inUse = [machine.state().sp - 1, ...call.buffers];
  const extra = machine.ram && inUse.some((address) => holds(machine.ram!, address)) ? [machine.ram] : [];
  const own = program.elf.segments.map(({ address, size }) => ({
    address: dataAddress(program, address),
    bytes: size,
  }));
  const areas = [
    ...[program.board.ram, ...extra].map((range): Area => ({ ...range, kind: 'forbidden' })),
    ...own.map((range): Area => ({ ...range, kind: 'known' })),
    ...buffers.flatMap((buffer) => areasOf(buffer, subject)),
  ];
  return { buffers, areas, results: buffers.flatMap((buffer) => resultsIn(buffer, subject)) };
}

/** Where the result is, and whether that is known. If not, it is where one would be. */
export function returnedIn({ program, contract, returns, outputs }: Subject): {
  registers: number[];
  isDeclared: boolean;
} {
  const stated = contract.filter(({ form, place }) => form === 'out' && place.kind !== 'memory').flatMap(registersOf);
  const isDeclared = returns !== undefined || outputs !== undefined || stated.length > 0;
  const typed = returns || !isDeclared ? resultRegisters(program.board.cpu, returns ?? 'u32') : [];
  return { registers: [...typed, ...stated], isDeclared };
}
