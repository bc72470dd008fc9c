// Links objects into an executable: resolve the names, lay the sections out, relocate them, and write the file.

import { CPUS, type Board } from '../../emulator/boards.ts';
import { TwiddleError } from '../errors.ts';
import { hex } from '../hex.ts';
import { checkBoard, checkMadeBy, checkOptions, expectThat } from '../misuse.ts';
import { layOut, type Layout, type OutputSection, type PlacedSection } from './layout.ts';
import type { ObjectFile, Relocation } from './object.ts';
import { applyRelocation, findRelocationType, type FixupTarget } from './relocations/index.ts';
import { sectionOf, SymbolResolver, type InputSymbol } from './resolve.ts';
import { thumbBit } from './thumb-bit.ts';
import { TrapSetter, type UndefinedUse } from './traps.ts';
import { writeExecutable, type ExecutableSymbol } from './write.ts';

export interface LinkOptions {
  readonly board: Board;
  /** Global symbols. If given, only the sections that they reach are kept, and the first is the entry point. */
  readonly roots?: readonly string[];
  /** More objects, whose global symbols take the place of those of the same name in the others. */
  readonly replacements?: readonly ObjectFile[];
  /** Makes an undefined symbol a fault when the program reaches it, instead of an error now. */
  readonly trapsUndefined?: boolean;
}

interface Program {
  readonly board: Board;
  readonly resolver: SymbolResolver;
  readonly layout: Layout;
  readonly traps: TrapSetter | undefined;
}

const INSTRUCTION_SET_TITLES = { thumb: 'Arm', avr: 'AVR' };
/** Compilers give this prefix to labels that are of no interest outside their file. */
const TEMPORARY_LABEL = '.L';

/** Returns an ELF executable for the board. */
export function link(objects: readonly ObjectFile[], options: LinkOptions): Uint8Array {
  expectThat(Array.isArray(objects), 'The objects', 'in an array', objects);
  checkBoard(options?.board);
  checkOptions({ ...options, board: undefined });
  const { board, roots, replacements = [] } = options;
  for (const object of [...objects, ...replacements]) checkInstructionSet(object, board);
  const resolver = new SymbolResolver(objects, replacements);
  const layout = layOut(resolver.keptSections(roots), board);
  const traps = options.trapsUndefined
    ? new TrapSetter(board, layout.flashEnd, findUndefined(resolver, layout))
    : undefined;
  const program = { board, resolver, layout, traps };
  const entry = roots?.[0] === undefined ? undefined : valueOf(layout, resolver.requireGlobal(roots[0]));
  return writeExecutable({
    board,
    entry: entry ?? board.flash.address,
    sections: layout.outputs.map((output) => ({ ...output, bytes: contentsOf(program, output) })),
    symbols: [...listSymbols(program), ...(traps?.symbols ?? [])],
  });
}

function checkInstructionSet(object: ObjectFile, board: Board): void {
  checkMadeBy('An object', object, 'sections', 'assemble or readObject');
  const { path, instructionSet } = object;
  if (instructionSet === CPUS[board.cpu].instructionSet) return;
  const message = `${path} holds ${INSTRUCTION_SET_TITLES[instructionSet]} code, which the ${board.title} cannot run`;
  throw new TwiddleError('link', message, { file: path });
}

/** The loaded sections' uses of symbols that nothing defines. */
function findUndefined(resolver: SymbolResolver, layout: Layout): UndefinedUse[] {
  const loaded = layout.outputs.flatMap(({ kind, members }) => (kind === 'info' ? [] : members));
  return loaded.flatMap(({ object, section }) =>
    section.relocations.flatMap(({ type, symbol }) => {
      const reference = object.symbols[symbol]!;
      const isMissing = valueOf(layout, resolver.resolve(object, reference)) === undefined;
      return isMissing && reference.binding !== 'weak' ? { name: reference.name, type } : [];
    }),
  );
}

function contentsOf(program: Program, output: OutputSection): Uint8Array {
  if (output.kind === 'zeroed') return new Uint8Array();
  const contents = new Uint8Array(output.size);
  for (const member of output.members) {
    const { object, section } = member;
    const start = member.address - output.address;
    const bytes = contents.subarray(start, start + section.size);
    bytes.set(section.bytes);
    for (const relocation of section.relocations) {
      const problem = relocate(program, member, bytes, relocation);
      if (!problem) continue;
      const where = `${object.path}, ${relocation.type} at ${section.name}+${hex(relocation.offset)}`;
      throw new TwiddleError('link', `${problem} (${where})`, { file: object.path });
    }
  }
  return contents;
}

/** Returns the problem, if there is one. */
function relocate(
  { board, resolver, layout, traps }: Program,
  member: PlacedSection,
  bytes: Uint8Array,
  { type, offset, symbol, addend }: Relocation,
): string | undefined {
  const reference = member.object.symbols[symbol]!;
  const address = member.address + offset;
  const definition = resolver.resolve(member.object, reference);
  const home = sectionOf(definition);
  if (home?.kind === 'info' && member.section.kind !== 'info') {
    return `the section ${home.name} is used but never loaded; give it flags, as in '.section ${home.name}, "a"'`;
  }
  const target = targetOf(layout, definition);
  if (target) return applyRelocation(bytes, { type, offset, address, target, addend });

  const row = findRelocationType(type);
  if (member.section.kind === 'info') {
    // 0 would not do to mark what was dropped, since it is a real address on most boards.
    row?.field.write(bytes, offset, -1);
    return undefined;
  }
  if (reference.binding !== 'weak') {
    const isTrapped = traps?.set(reference.name, bytes, { type, offset, address, addend });
    return isTrapped ? undefined : resolver.explainUndefined(reference.name);
  }
  if (row?.withoutTarget) {
    bytes.set(row.withoutTarget(board), offset);
    return undefined;
  }
  return applyRelocation(bytes, { type, offset, address, target: { name: reference.name, address: 0 }, addend });
}

function targetOf(layout: Layout, definition: InputSymbol): FixupTarget | undefined {
  const value = valueOf(layout, definition);
  if (value === undefined) return undefined;
  const { object, symbol } = definition;
  const bit = thumbBit(object.instructionSet, symbol);
  return {
    name: symbol.name || (sectionOf(definition)?.name ?? '0'),
    address: value - bit,
    isThumbFunction: bit === 1,
  };
}

/** With the Thumb bit. A symbol has no value if it is undefined or its section was dropped. */
function valueOf({ places, boundaries }: Layout, definition: InputSymbol): number | undefined {
  const { name, section, value } = definition.symbol;
  if (section === 'absolute') return value;
  if (section === 'undefined') return boundaries.get(name);
  const place = places.get(sectionOf(definition)!);
  return place && place.address + value;
}

function listSymbols({ resolver, layout }: Program): ExecutableSymbol[] {
  const symbols: ExecutableSymbol[] = [];
  for (const object of resolver.inputs) {
    for (const symbol of object.symbols) {
      const { name, type, binding, size } = symbol;
      if (name === '' || symbol.section === 'undefined') continue;
      if (binding === 'local' && name.startsWith(TEMPORARY_LABEL)) continue;
      const definition = resolver.resolve(object, symbol);
      const value = valueOf(layout, definition);
      if (definition.symbol !== symbol || value === undefined) continue;
      const section = sectionOf(definition);
      symbols.push({ name, type, binding, size, value, section: section && layout.places.get(section)?.output });
    }
  }
  return symbols;
}
