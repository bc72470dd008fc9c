// The header of one unit's line program, in DWARF 2 to 5 (section 6.2.4 of version 5).

import { ByteReader } from '../byte-reader.ts';

export interface LineHeader {
  /** Address advances count in these. */
  readonly instructionBytes: number;
  readonly lineBase: number;
  readonly lineRange: number;
  /** For each standard opcode from 1. The special ones follow them. */
  readonly operandCounts: readonly number[];
  /** As the compiler was given it, so relative to the folder that it ran in unless it is absolute. */
  pathOf(file: number): string | undefined;
  /** Reads one more file in the format from before version 5. */
  defineFile(reader: ByteReader): void;
}

export interface LineContext {
  section(name: string): Uint8Array;
  /** Counts a row or a file against the limit. */
  spend(): void;
}

/** Names are decoded only when they are asked for, as a unit lists many headers that hold no code. */
interface Entry {
  name?: () => string;
  folder?: number;
}

const CONTENT = { path: 1, folder: 2 };
const FORM = { block: 0x09, string: 0x08, stringOffset: 0x0e, unsigned: 0x0f, lineStringOffset: 0x1f };
/** DW_FORM_data1, data2, data4, data8 and data16. */
const FIXED_FORM_BYTES: Readonly<Record<number, number>> = { 0x0b: 1, 0x05: 2, 0x06: 4, 0x07: 8, 0x1e: 16 };
const ABSOLUTE_PATH = /^([\\/]|[a-z]:)/i;

/** Leaves `unit` at the first opcode. */
export function readLineHeader(unit: ByteReader, context: LineContext): LineHeader {
  const version = unit.integer(2);
  if (version < 2 || version > 5) unit.fail(`it is DWARF ${version}, and only 2 to 5 are known`);
  if (version >= 5) unit.take(2); // The sizes of an address and of a segment selector.
  const reader = unit.take(unit.integer(4));
  const instructionBytes = reader.integer(1);
  reader.take(version >= 4 ? 2 : 1); // Operations in an instruction, and whether rows start as statements.
  const lineBase = (reader.integer(1) << 24) >> 24;
  const lineRange = reader.integer(1) || reader.fail('its line range is 0');
  const operandCounts = Array.from({ length: reader.integer(1) - 1 }, () => reader.integer(1));
  const folders = version >= 5 ? readDescribed(reader, context) : readListed(reader, context, () => undefined);
  const files = version >= 5 ? readDescribed(reader, context) : readListed(reader, context, readFileDetails);
  return {
    instructionBytes,
    lineBase,
    lineRange,
    operandCounts,
    pathOf(file) {
      const { name, folder } = files[file] ?? {};
      const path = name?.();
      const prefix = folder ? folders[folder]?.name?.() : undefined;
      return path && prefix && !ABSOLUTE_PATH.test(path) ? `${prefix}/${path}` : path;
    },
    defineFile(operands) {
      context.spend();
      const name = operands.string();
      files.push({ name: () => name, folder: readFileDetails(operands) });
    },
  };
}

/** Returns the file's folder, and passes over its time and size. */
function readFileDetails(reader: ByteReader): number {
  return [reader.leb128(), reader.leb128(), reader.leb128()][0]!;
}

/** Before version 5, a table counts from 1 and ends with an empty name. */
function readListed(
  reader: ByteReader,
  context: LineContext,
  readFolder: (reader: ByteReader) => number | undefined,
): Entry[] {
  const entries: Entry[] = [{}];
  for (;;) {
    const name = reader.string();
    if (name === '') return entries;
    context.spend();
    entries.push({ name: () => name, folder: readFolder(reader) });
  }
}

/** From version 5, a table starts by describing its columns. */
function readDescribed(reader: ByteReader, context: LineContext): Entry[] {
  const columns = Array.from({ length: reader.integer(1) }, () => ({
    content: reader.leb128(),
    form: reader.leb128(),
  }));
  const entries: Entry[] = [];
  for (let count = reader.leb128(); count > 0; count--) {
    const entry: Entry = {};
    context.spend();
    for (const { content, form } of columns) {
      const value = readValue(reader, form, context);
      if (content === CONTENT.path && typeof value === 'function') entry.name = value;
      if (content === CONTENT.folder && typeof value === 'number') entry.folder = value;
    }
    entries.push(entry);
  }
  return entries;
}

function readValue(reader: ByteReader, form: number, context: LineContext): number | (() => string) | undefined {
  if (form === FORM.unsigned) return reader.leb128();
  if (form === FORM.string) {
    context.spend();
    const text = reader.string();
    return () => text;
  }
  if (form === FORM.stringOffset || form === FORM.lineStringOffset) {
    const name = form === FORM.stringOffset ? '.debug_str' : '.debug_line_str';
    const offset = reader.integer(4);
    return () => new ByteReader(context.section(name).subarray(offset), name).string();
  }
  const bytes = form === FORM.block ? reader.leb128() : FIXED_FORM_BYTES[form];
  if (bytes === undefined) reader.fail(`it names a file in form ${form}, which is not supported`);
  if (form !== FORM.block && bytes <= 4) return reader.integer(bytes);
  reader.take(bytes);
  return undefined;
}
