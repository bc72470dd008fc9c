// The source lines that a compiler or another assembler has left in a linked file.

import { TwiddleError } from '../../errors.ts';
import { ByteReader } from '../byte-reader.ts';
import type { ElfFile } from '../read-elf.ts';
import { byStart, findSpan } from '../spans.ts';
import type { LineContext } from './header.ts';
import { LineProgram, type LineSpan } from './line-program.ts';

/** Where our linker notes the names of debugging sections that it had to leave out. */
export const OMITTED_SECTION = '.twiddle.omitted';
export const STABS_SECTION = '.stab';

const LINE_SECTION = '.debug_line';
const MOST_BYTES = 16 * 2 ** 20;
const MOST_ENTRIES = 500_000;
/** Lengths from here up announce the 64-bit format. */
const FIRST_RESERVED_LENGTH = 0xfffffff0;

/** Damage never throws, because lines only add to a report of something else. `advice` then tells of it. */
export class LineTable {
  readonly #elf: ElfFile;
  readonly #spans: readonly LineSpan[];
  #damage: string | undefined;

  constructor(elf: ElfFile) {
    this.#elf = elf;
    const sequences: LineSpan[][][] = [];
    this.#attempt(() => readUnits(elf, sequences));
    this.#spans = withoutDropped(sequences.flat(), elf).flat().sort(byStart);
  }

  lineAt(address: number): { file: string; line: number } | undefined {
    const span = findSpan(this.#spans, address);
    const file = span && span.line > 0 && this.#attempt(() => span.header.pathOf(span.file));
    return file ? { file, line: span.line } : undefined;
  }

  /** A sentence on why an address may have no line. */
  get advice(): string {
    const { sections, instructionSet } = this.#elf;
    const omitted = sections.find(({ name }) => name === OMITTED_SECTION);
    const omittedNames = omitted ? new TextDecoder().decode(omitted.bytes).split('\0') : [];
    if (this.#damage) return `Source lines are missing: ${this.#damage}.`;
    if (sections.some(({ flags }) => flags.compressed) || omittedNames.some((name) => name.includes('debug_'))) {
      return 'Compressed debugging information is not read: for source lines, build without -gz.';
    }
    if (sections.some(({ name }) => name === STABS_SECTION) || omittedNames.includes(STABS_SECTION)) {
      return 'STABS debugging information is not read: for source lines, compile with -gdwarf-2.';
    }
    return `For source lines, compile with ${instructionSet === 'avr' ? '-gdwarf-2' : '-g'} and do not strip.`;
  }

  #attempt<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
      this.#damage = error.message;
      return undefined;
    }
  }
}

/** Adds each unit's sequences to `units`, so that those before any damage are kept. */
function readUnits(elf: ElfFile, units: LineSpan[][][]): void {
  const section = (name: string): Uint8Array =>
    elf.sections.find((each) => each.name === name && !each.flags.compressed)?.bytes ?? new Uint8Array();
  const reader = new ByteReader(section(LINE_SECTION), LINE_SECTION);
  if (reader.bytesLeft > MOST_BYTES) reader.fail('it is larger than the limit of 16 MiB');
  let entries = 0;
  const context: LineContext = {
    section,
    spend() {
      if (++entries > MOST_ENTRIES) reader.fail('it has more than the limit of 500,000 entries');
    },
  };
  while (!reader.atEnd) {
    const length = reader.integer(4);
    if (length >= FIRST_RESERVED_LENGTH) reader.fail('it is 64-bit DWARF');
    if (length === 0) continue;
    context.spend();
    units.push(new LineProgram(reader.take(length), context).run());
  }
}

/**
 * Ours gives the lines of dropped code an address past the last, but other linkers leave them at 0, where real code may
 * be. So a sequence at 0 is believed only if it ends where a symbol or section does, short of the next sequence.
 */
function withoutDropped(sequences: readonly LineSpan[][], { sections, symbols }: ElfFile): LineSpan[][] {
  const others = sequences.filter((spans) => spans[0]!.start !== 0);
  const limit = others.reduce((lowest, spans) => Math.min(lowest, spans[0]!.start), Infinity);
  const first = sections.findIndex(({ address, size, flags }) => address === 0 && size > 0 && flags.executable);
  if (first < 0) return others;
  const inside = symbols.filter(({ section }) => section === first);
  const ends = new Set(inside.flatMap(({ address, size }) => [address, address + size])).add(sections[first]!.size);
  const endOf = (spans: readonly LineSpan[]): number => spans.at(-1)!.end;
  const believed = sequences.filter(
    (spans) => spans[0]!.start === 0 && endOf(spans) <= limit && ends.has(endOf(spans)),
  );
  return [...believed.sort((a, b) => endOf(b) - endOf(a)).slice(0, 1), ...others];
}
