// Runs one unit's line program (section 6.2.5 of DWARF 5), keeping only addresses, files and lines.

import type { ByteReader } from '../byte-reader.ts';
import type { Span } from '../spans.ts';
import { readLineHeader, type LineContext, type LineHeader } from './header.ts';

export interface LineSpan extends Span {
  readonly header: LineHeader;
  readonly file: number;
  /** 0 for code that belongs to no line. */
  readonly line: number;
}

const OPCODE = { extended: 0, copy: 1, advance: 2, advanceLine: 3, setFile: 4, constantAdvance: 8, fixedAdvance: 9 };
const EXTENDED = { endSequence: 1, setAddress: 2, defineFile: 3 };
const LAST_OPCODE = 255;

export class LineProgram {
  readonly #unit: ByteReader;
  readonly #context: LineContext;
  readonly #header: LineHeader;
  readonly #sequences: LineSpan[][] = [];
  #spans: LineSpan[] = [];
  #row: Omit<LineSpan, 'end' | 'header'> | undefined;
  #address = 0;
  #file = 1;
  #line = 1;

  constructor(unit: ByteReader, context: LineContext) {
    this.#unit = unit;
    this.#context = context;
    this.#header = readLineHeader(unit, context);
  }

  /** Each sequence covers one stretch of code, such as a section, and has at least one span. */
  run(): LineSpan[][] {
    const firstSpecial = this.#header.operandCounts.length + 1;
    while (!this.#unit.atEnd) {
      const opcode = this.#unit.integer(1);
      if (opcode >= firstSpecial) this.#special(opcode - firstSpecial);
      else this.#standard(opcode, LAST_OPCODE - firstSpecial);
    }
    return this.#sequences;
  }

  #special(number: number): void {
    const { lineBase, lineRange } = this.#header;
    this.#advance(Math.floor(number / lineRange));
    this.#line += lineBase + (number % lineRange);
    this.#addRow();
  }

  #standard(opcode: number, lastSpecial: number): void {
    const unit = this.#unit;
    if (opcode === OPCODE.extended) this.#extended(unit.take(unit.leb128()));
    else if (opcode === OPCODE.copy) this.#addRow();
    else if (opcode === OPCODE.advance) this.#advance(unit.leb128());
    else if (opcode === OPCODE.advanceLine) this.#line += unit.signedLeb128();
    else if (opcode === OPCODE.setFile) this.#file = unit.leb128();
    else if (opcode === OPCODE.constantAdvance) this.#advance(Math.floor(lastSpecial / this.#header.lineRange));
    else if (opcode === OPCODE.fixedAdvance) this.#address += unit.integer(2);
    else for (let count = this.#header.operandCounts[opcode - 1]!; count > 0; count--) unit.leb128();
  }

  #extended(operands: ByteReader): void {
    this.#context.spend();
    const opcode = operands.integer(1);
    // Clang's AVR addresses have two bytes.
    if (opcode === EXTENDED.setAddress) this.#address = operands.integer(Math.min(operands.bytesLeft, 4));
    else if (opcode === EXTENDED.defineFile) this.#header.defineFile(operands);
    else if (opcode === EXTENDED.endSequence) this.#endSequence();
  }

  #advance(instructions: number): void {
    this.#address += instructions * this.#header.instructionBytes;
  }

  /** A row lasts until the next, so of several at one address only the last has any code. */
  #addRow(): void {
    this.#context.spend();
    const row = this.#row;
    if (row && this.#address > row.start) {
      this.#spans.push({ start: row.start, end: this.#address, header: this.#header, file: row.file, line: row.line });
    }
    this.#row = { start: this.#address, file: this.#file, line: this.#line };
  }

  #endSequence(): void {
    this.#addRow();
    if (this.#spans.length > 0) this.#sequences.push(this.#spans);
    [this.#spans, this.#row, this.#address, this.#file, this.#line] = [[], undefined, 0, 1, 1];
  }
}
