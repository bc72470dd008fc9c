// Gives every section an address on the board. This stands in for a linker script.

import { AVR_DATA_SPACE, CPUS, type Board, type InstructionSet } from '../../emulator/boards.ts';
import { TwiddleError } from '../errors.ts';
import { alignUp } from './format.ts';
import type { Section } from './object.ts';
import type { InputSection } from './resolve.ts';

export interface PlacedSection extends InputSection {
  readonly address: number;
}

export interface OutputSection extends Pick<Section, 'name' | 'kind' | 'alignment' | 'size'> {
  readonly address: number;
  /** Where its bytes are at reset. It differs from `address` only for `.data`. */
  readonly loadAddress: number;
  readonly members: readonly PlacedSection[];
}

export interface Layout {
  /** Without the empty ones. */
  readonly outputs: readonly OutputSection[];
  /** Every input section, with the index of its output if that has any bytes. */
  readonly places: ReadonlyMap<Section, { readonly address: number; readonly output: number | undefined }>;
  /** The symbols by which start-up code copies `.data` and clears `.bss`, under avr-libc's names. */
  readonly boundaries: ReadonlyMap<string, number>;
  /** The first address of flash that the program leaves free. */
  readonly flashEnd: number;
}

/** A section's kind, unless it is a table that AVR code reads from flash. */
type Role = Section['kind'] | 'progmem';

interface Rules {
  /** What each output section takes, in order. */
  readonly text: readonly Role[];
  readonly rodata: readonly Role[];
  readonly data: readonly Role[];
  readonly ramOffset: number;
  readonly dataImageAlignment: number;
}

const RULES: Record<InstructionSet, Rules> = {
  thumb: { text: ['code'], rodata: ['constants'], data: ['data'], ramOffset: 0, dataImageAlignment: 4 },
  // `lpm` reaches only the first 64 KiB, and a plain load reaches only RAM. simavr expects `.data` right after `.text`.
  avr: {
    text: ['progmem', 'code'],
    rodata: [],
    data: ['data', 'constants'],
    ramOffset: AVR_DATA_SPACE,
    dataImageAlignment: 1,
  },
};

/** GNU's AVR assembler marks code as needing no alignment at all. */
const INSTRUCTION_ALIGNMENT = 2;
/** No board limits the sections that are not loaded, and a wild alignment could make them any size. */
const MAX_INFO_BYTES = 64 * 1024 * 1024;

export function layOut(inputs: readonly InputSection[], board: Board): Layout {
  const rules = RULES[CPUS[board.cpu].instructionSet];
  const withRoles = (roles: readonly Role[]): InputSection[] =>
    roles.flatMap((role) => inputs.filter((input) => roleOf(input) === role));

  const ramStart = board.ram.address + rules.ramOffset;
  const text = concatenate('.text', 'code', board.flash.address, withRoles(rules.text));
  const rodata = concatenate('.rodata', 'constants', endOf(text), withRoles(rules.rodata));
  const loadAddress = alignUp(endOf(rodata), rules.dataImageAlignment);
  const data = { ...concatenate('.data', 'data', ramStart, withRoles(rules.data)), loadAddress };
  const bss = concatenate('.bss', 'zeroed', endOf(data), withRoles(['zeroed']));
  const infos = concatenateByName(withRoles(['info']));

  const flashEnd = loadAddress + data.size;
  const infoBytes = infos.reduce((sum, { size }) => sum + size, 0);
  checkFit(flashEnd - board.flash.address, 'flash', board.flash.bytes, `the ${board.title} has`);
  checkFit(endOf(bss) - ramStart, 'RAM', board.ram.bytes, `the ${board.title} has`);
  checkFit(infoBytes, 'debugging information', MAX_INFO_BYTES, 'the limit is');

  const boundaries = new Map([
    ['__data_load_start', data.loadAddress],
    ['__data_start', data.address],
    ['__data_end', endOf(data)],
    ['__bss_start', bss.address],
    ['__bss_end', endOf(bss)],
  ]);
  return { ...numberOutputs([text, rodata, data, bss, ...infos]), boundaries, flashEnd };
}

export function isProgmem(instructionSet: InstructionSet, sectionName: string): boolean {
  return instructionSet === 'avr' && sectionName.startsWith('.progmem');
}

function roleOf({ object, section }: InputSection): Role {
  return section.kind !== 'info' && isProgmem(object.instructionSet, section.name) ? 'progmem' : section.kind;
}

/** As with GNU ld, the whole starts at the strictest alignment of its members. */
function concatenate(name: string, kind: Section['kind'], from: number, inputs: InputSection[]): OutputSection {
  const alignment = inputs.reduce((strictest, { section }) => Math.max(strictest, alignmentOf(section)), 1);
  const start = alignUp(from, alignment);
  let end = start;
  const members = inputs.map(({ object, section }) => {
    const address = alignUp(end, alignmentOf(section));
    end = address + section.size;
    return { object, section, address };
  });
  return { name, kind, alignment, address: start, loadAddress: start, size: end - start, members };
}

function concatenateByName(inputs: readonly InputSection[]): OutputSection[] {
  const groups = new Map<string, InputSection[]>();
  for (const input of inputs) {
    const group = groups.get(input.section.name);
    if (group) group.push(input);
    else groups.set(input.section.name, [input]);
  }
  return [...groups].map(([name, group]) => concatenate(name, 'info', 0, group));
}

function numberOutputs(candidates: readonly OutputSection[]): Pick<Layout, 'outputs' | 'places'> {
  const outputs: OutputSection[] = [];
  const places = new Map<Section, { address: number; output: number | undefined }>();
  for (const candidate of candidates) {
    const output = candidate.size > 0 ? outputs.push(candidate) - 1 : undefined;
    for (const { section, address } of candidate.members) places.set(section, { address, output });
  }
  return { outputs, places };
}

function checkFit(neededBytes: number, what: string, availableBytes: number, limit: string): void {
  if (neededBytes <= availableBytes) return;
  throw new TwiddleError('link', `the program needs ${neededBytes} bytes of ${what}, but ${limit} ${availableBytes}`);
}

function alignmentOf({ kind, alignment }: Section): number {
  return Math.max(alignment, kind === 'code' ? INSTRUCTION_ALIGNMENT : 1);
}

function endOf({ address, size }: OutputSection): number {
  return address + size;
}
