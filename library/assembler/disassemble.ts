import { CPUS, type Board } from '../../emulator/boards.ts';
import type { Encoding } from '../../emulator/isa/encoding.ts';
import { featuresOf } from '../../emulator/isa/features.ts';
import { readInteger } from '../elf/little-endian.ts';
import { hex } from '../hex.ts';
import { checkBoard, checkBytes, expectThat } from '../misuse.ts';
import { AvrPrinter } from './avr/printer.ts';
import { decode } from './instructions/decode.ts';
import { inMemoryOrder } from './instructions/match.ts';
import { ThumbPrinter } from './thumb/printer.ts';

export interface DisassembledInstruction {
  readonly address: number;
  readonly bytes: 2 | 4;
  /** Source for these bytes. A label is written as a distance from `.`, with its address in a comment. */
  readonly text: string;
  /** Undefined if the chip has no such instruction. The text then gives the bytes as data. */
  readonly encoding: Encoding | undefined;
}

const PRINTERS = { thumb: ThumbPrinter, avr: AvrPrinter };

/** `code` must start at an instruction that is outside any IT block. An odd byte at its end is left out. */
export function disassemble(code: Uint8Array, options: { board: Board; address: number }): DisassembledInstruction[] {
  checkBytes('The code', code);
  checkBoard(options?.board);
  expectThat(Number.isInteger(options.address), 'The address', 'a whole number', options.address);
  const printer = new PRINTERS[CPUS[options.board.cpu].instructionSet]();
  const features = featuresOf(options.board);
  const instructions: DisassembledInstruction[] = [];
  for (let offset = 0; offset + 2 <= code.length; offset += instructions.at(-1)!.bytes) {
    const address = options.address + offset;
    const firstHalfword = readInteger(code, offset, 2);
    const bytes = printer.bytesOf(firstHalfword);
    if (offset + bytes > code.length) {
      instructions.push({ address, bytes: 2, text: `.short ${hex(firstHalfword, 4)}`, encoding: undefined });
      continue;
    }
    const word = inMemoryOrder(readInteger(code, offset, bytes), bytes) >>> 0;
    const decoded = decode(word, bytes, printer.notation, features);
    instructions.push({
      address,
      bytes,
      text: printer.print(decoded, word, bytes, address),
      encoding: decoded?.encoding,
    });
  }
  return instructions;
}
