// How annotations are stored in a program. Each is a record that stands alone, so that C can write one too:
//
//   .byte  1                 the version
//   .byte  FLAGS             1 if it stands above a label
//   .4byte ADDRESS
//   .4byte LINE
//   .asciz "FILE"            or empty, for that of the record before
//   .asciz "ANNOTATION"      with its constants and register aliases resolved

import type { ByteReader, ElfFile } from '../../elf/index.ts';
import { TwiddleError } from '../../errors.ts';
import { REGISTERS } from '../registers.ts';
import { DROPPED_ADDRESS, recordReaders, RecordWriter } from '../sections/records.ts';
import type { SectionBuilder } from '../sections/section.ts';
import { Cursor } from '../text/cursor.ts';
import { fail, plainLine, quote, type Spot } from '../text/line.ts';
import type { PlacedAnnotation } from './collect.ts';
import type { Annotation, RegisterGroup, Statement } from './model.ts';
import { parseAnnotation, type RegisterSyntax, type Scope } from './parse.ts';

const SECTION_NAME = '.twiddle.annotations';
const VERSION = 1;
const ABOVE_LABEL = 1;
const PARAMETER = /^\s*(in|out)\b/;

export function annotationSection(annotations: readonly PlacedAnnotation[], addressRelocation: string): SectionBuilder {
  const writer = new RecordWriter(SECTION_NAME, addressRelocation);
  let previousFile = '';
  for (const { text, file, line, position, aboveLabel } of annotations) {
    writer.integer(VERSION, 1);
    writer.integer(aboveLabel ? ABOVE_LABEL : 0, 1);
    writer.address(position);
    writer.integer(line, 4);
    writer.string(file === previousFile ? '' : file);
    writer.string(text);
    previousFile = file;
  }
  return writer.finish();
}

/**
 * The annotations of the code that the linker kept, in the order of the source. `only` saves parsing those
 * whose text it does not match, but contracts are always read.
 */
export function readAnnotations(elf: ElfFile, only?: RegExp): Annotation[] {
  const annotations: Annotation[] = [];
  const parser = new StoredTextParser(REGISTERS[elf.instructionSet]);
  for (const reader of recordReaders(elf, SECTION_NAME)) {
    let file = '';
    while (!reader.atEnd) {
      reader.expectVersion(VERSION);
      const aboveLabel = (reader.integer(1) & ABOVE_LABEL) !== 0;
      const address = reader.integer(4);
      const line = reader.integer(4);
      file = reader.string() || file;
      const text = reader.string();
      if (only && !only.test(text) && !PARAMETER.test(text)) continue;
      // A dropped function's contract is read too, since it may name the arguments of code that was kept.
      const statement = parser.parse(text, reader, address, file, line);
      if (address !== DROPPED_ADDRESS) annotations.push({ statement, address, aboveLabel, file, line });
    }
  }
  return annotations;
}

class StoredTextParser implements Scope {
  readonly registers: RegisterSyntax;
  readonly #arguments = new Set<string>();
  #contractAddress: number | undefined;
  /** Macros repeat the same few texts many times. */
  readonly #parsed = new Map<string, Statement>();

  constructor(registers: RegisterSyntax) {
    this.registers = registers;
  }

  lookUpRegisters(name: string): RegisterGroup | undefined {
    return this.registers.lookUp(name);
  }

  isArgument(name: string): boolean {
    return this.#arguments.has(name);
  }

  constant(name: string, spot: Spot): never {
    fail(spot, `${quote(name)} is not a register or an \`in\` of its function`);
  }

  parse(text: string, reader: ByteReader, address: number, file: string, line: number): Statement {
    const isParameter = PARAMETER.test(text);
    if (isParameter && address !== this.#contractAddress) this.#arguments.clear();
    if (isParameter) this.#contractAddress = address;
    const statement = this.#parsed.get(text) ?? this.#parseAfresh(text, reader, file, line);
    if (statement.form === 'in') this.#arguments.add(statement.name);
    if (isParameter) this.#parsed.clear();
    else this.#parsed.set(text, statement);
    return statement;
  }

  #parseAfresh(text: string, reader: ByteReader, file: string, number: number): Statement {
    try {
      return parseAnnotation(new Cursor(plainLine(text, file, number)), this);
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
      reader.fail(`the annotation ${quote(text)} from ${file}:${number} is wrong: ${error.message}`);
    }
  }
}
