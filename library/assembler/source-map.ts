// Which line of source, through which macro calls, each address of code came from.
//
// Each object adds one block to the section. Numbers are LEB128, and every list starts with its length.
//   version  one byte
//   names    the files and macros, as zero-terminated UTF-8
//   calls    macro name, then the site of the call
//   runs     a 32-bit address, then a list of spans that follow each other: size in bytes, then their site
// A site is: the call that it lies in (counted from 1, or 0 for none), file name, line.

import { byStart, findSpan, LineTable, type ByteReader, type ElfFile, type Span } from '../elf/index.ts';
import { ByteWriter } from './bytes.ts';
import { DROPPED_ADDRESS, recordReaders, RecordWriter } from './sections/records.ts';
import { offsetOf, type SectionBuilder } from './sections/section.ts';
import type { MacroCall, SourceLine } from './text/line.ts';

export interface SourceFrame {
  readonly file: string;
  readonly line: number;
  /** The macro whose body holds this line. */
  readonly macro?: string;
}

export interface SourceMap {
  /** The line that gave the bytes at `address` and the calls that led to it, outermost first. Empty if unknown. */
  stackAt(address: number): readonly SourceFrame[];
  /** A sentence on why an address may be unknown, and what to do. */
  explainGaps(): string;
  /** How many macro calls hold both addresses. A line that `.rept` repeats makes a new call each time. */
  sharedCalls(first: number, second: number): number;
}

const SECTION_NAME = '.twiddle.lines';
const VERSION = 1;

export function sourceMapSection(sections: readonly SectionBuilder[], addressRelocation: string): SectionBuilder {
  const writer = new RecordWriter(SECTION_NAME, addressRelocation);
  const tables = new SiteTables();
  const runs = sections
    .filter(({ origins }) => origins.length > 0)
    .map((section) => ({ first: section.origins[0]!, spans: writeSpans(section, tables) }));
  if (runs.length === 0) return writer.finish();

  writer.integer(VERSION, 1);
  tables.writeTo(writer);
  writer.leb128(runs.length);
  for (const { first, spans } of runs) {
    writer.address(first);
    writer.append(spans);
  }
  return writer.finish();
}

function writeSpans({ origins, bytes }: SectionBuilder, tables: SiteTables): Uint8Array {
  const writer = new ByteWriter();
  writer.leb128(origins.length);
  origins.forEach((origin, index) => {
    const next = origins[index + 1];
    writer.leb128((next ? offsetOf(next) : bytes.length) - offsetOf(origin));
    tables.writeSite(writer, origin);
  });
  return writer.bytes;
}

/** Numbers the names and calls as they come up. A call always follows the one that it lies in. */
class SiteTables {
  readonly #names = new Map<string, number>();
  readonly #callNumbers = new Map<MacroCall, number>();
  readonly #calls = new ByteWriter();

  writeSite(writer: ByteWriter, { call, file, number }: Pick<SourceLine, 'call' | 'file' | 'number'>): void {
    writer.leb128(this.#numberOfCall(call));
    writer.leb128(this.#indexOfName(file));
    writer.leb128(number);
  }

  writeTo(writer: ByteWriter): void {
    writer.leb128(this.#names.size);
    for (const name of this.#names.keys()) writer.string(name);
    writer.leb128(this.#callNumbers.size);
    writer.append(this.#calls.bytes);
  }

  #indexOfName(name: string): number {
    return this.#names.get(name) ?? this.#names.set(name, this.#names.size).size - 1;
  }

  #numberOfCall(call: MacroCall | undefined): number {
    if (!call) return 0;
    const known = this.#callNumbers.get(call);
    if (known) return known;
    this.#numberOfCall(call.line.call);
    this.#calls.leb128(this.#indexOfName(call.macro));
    this.writeSite(this.#calls, call.line);
    return this.#callNumbers.set(call, this.#callNumbers.size + 1).size;
  }
}

interface Site {
  readonly file: string;
  readonly line: number;
  readonly call: { readonly macro: string; readonly site: Site } | undefined;
}

interface SiteSpan extends Span {
  readonly site: Site;
}

/** Code that our assembler did not make gets its lines from DWARF, which is read when first needed. */
export function readSourceMap(elf: ElfFile): SourceMap {
  const spans: SiteSpan[] = [];
  for (const reader of recordReaders(elf, SECTION_NAME)) {
    while (!reader.atEnd) readBlock(reader, spans);
  }
  spans.sort(byStart);
  let dwarf: LineTable | undefined;
  const lineTable = (): LineTable => (dwarf ??= new LineTable(elf));
  const callsAt = (address: number): Site['call'][] => callsAround(findSpan(spans, address)?.site);
  return {
    stackAt(address) {
      const site = findSpan(spans, address)?.site;
      return site ? stackOf(site) : [lineTable().lineAt(address) ?? []].flat();
    },
    explainGaps: () => lineTable().advice,
    sharedCalls: (first, second) => callsAt(first).filter((call) => callsAt(second).includes(call)).length,
  };
}

function readBlock(reader: ByteReader, spans: SiteSpan[]): void {
  const names: string[] = [];
  const calls: Site['call'][] = [undefined];
  const lookUp = <Item>(list: readonly Item[]): Item => {
    const index = reader.leb128();
    return index < list.length ? list[index]! : reader.fail('it refers to an entry that it lacks');
  };
  const readSite = (): Site => ({ call: lookUp(calls), file: lookUp(names), line: reader.leb128() });
  const readList = (readItem: () => void): void => {
    for (let count = reader.leb128(); count > 0; count--) readItem();
  };

  reader.expectVersion(VERSION);
  readList(() => names.push(reader.string()));
  readList(() => calls.push({ macro: lookUp(names), site: readSite() }));
  readList(() => {
    let start = reader.integer(4);
    const isKept = start !== DROPPED_ADDRESS;
    readList(() => {
      const span = { start, end: start + reader.leb128(), site: readSite() };
      if (isKept && span.end > start) spans.push(span);
      start = span.end;
    });
  });
}

function callsAround(site: Site | undefined): Site['call'][] {
  return site?.call ? [site.call, ...callsAround(site.call.site)] : [];
}

function stackOf(innermost: Site): SourceFrame[] {
  const frames: SourceFrame[] = [];
  for (let site: Site | undefined = innermost; site; site = site.call?.site) {
    const { file, line, call } = site;
    frames.push(call ? { file, line, macro: call.macro } : { file, line });
  }
  return frames.reverse();
}
