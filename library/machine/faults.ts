// What went wrong in an emulated program, in words.

import { AVR_DATA_SPACE, BOARDS, CPUS, type Board } from '../../emulator/boards.ts';
import { chipTitle, describeNeed } from '../../emulator/isa/features.ts';
import type { FAULTS } from '../../emulator/protocol.ts';
import { disassemble, type DisassembledInstruction } from '../assembler/index.ts';
import { TwiddleError } from '../errors.ts';
import { hex } from '../hex.ts';

export type FaultKind = Exclude<(typeof FAULTS)[number], 'none'>;

export interface Fault {
  readonly kind: FaultKind;
  /** The address or instruction word at fault. */
  readonly detail: number;
}

/** The emulated program did something that the chip, or this model of it, does not allow. */
export class GuestFault extends TwiddleError<FaultKind | 'undefined-symbol'> {
  override readonly name = 'GuestFault';
}

function decodeOn(board: Board, word: number): DisassembledInstruction {
  const halfwords = word > 0xffff ? [word >>> 16, word] : [word];
  return disassemble(new Uint8Array(Uint16Array.from(halfwords).buffer), { board, address: 0 })[0]!;
}

function explainMissing(word: number, board: Board): string {
  const relatives = BOARDS.filter(({ cpu }) => CPUS[cpu].instructionSet === CPUS[board.cpu].instructionSet);
  const { text, encoding } = relatives.map((other) => decodeOn(other, word)).find(({ encoding }) => encoding)!;
  // The comment gives a branch's target as if the branch were at address 0.
  return `The ${chipTitle(board)} has no \`${text.replace(/ @.*/, '')}\`: ${describeNeed(encoding!.needs)}.`;
}

export function explainFault({ kind, detail }: Fault, board: Board): string {
  const isAvr = board.cpu === 'avr';
  const address = !isAvr
    ? hex(detail, 8)
    : detail >= AVR_DATA_SPACE
      ? hex(detail - AVR_DATA_SPACE, 4)
      : `flash at ${hex(detail, 4)}`;
  const word = hex(detail, 4);
  switch (kind) {
    case 'undefined-instruction':
      return `The instruction ${word} is undefined or unpredictable on the ${CPUS[board.cpu].title}.`;
    case 'missing-instruction':
      return explainMissing(detail, board);
    case 'float-arithmetic':
      return `\`${decodeOn(board, detail).text}\` is floating-point arithmetic, which is not emulated. Floating-point registers can only be moved, loaded and stored.`;
    case 'misplaced-instruction':
      return `The instruction ${word} may not stand at this place in an IT block.`;
    case 'bad-fetch':
      return `The program went on to ${hex(detail, isAvr ? 4 : 8)}, where there is no code.`;
    case 'bad-read':
      return `The program read ${address}, where there is no RAM and none of the program.`;
    case 'bad-write':
      return `The program wrote to ${address}, where there is no RAM.`;
    case 'read-only':
      return `The program wrote to ${address}, which is read-only.`;
    case 'misaligned':
      return `The address ${address} is not aligned, and ${board.cpu === 'cortex-m0plus' ? 'on the Cortex-M0+ every access' : 'this instruction'} needs it to be.`;
    case 'peripheral':
      return `The program used the I/O register at ${word}, which is not emulated.`;
    case 'arm-state':
      return `The program jumped to ${address}, but a Thumb code address must have bit 0 set. Give its label .thumb_func.`;
    case 'stack-overflow':
      return `The stack overflowed: it grew below ${hex(detail, isAvr ? 4 : 8)}, into data or out of RAM.`;
    case 'cycle-limit':
      return 'The program had not returned when its cycle limit was spent. --max-cycles raises the limit.';
    case 'breakpoint':
      return 'The program stopped at a breakpoint instruction.';
    case 'supervisor-call':
      return 'The program made a supervisor call, but exceptions are not emulated.';
    case 'sleep':
      return 'The core went to sleep, and nothing can wake it.';
    case 'self-programming':
      return 'The program tried to write flash with spm, which is not emulated.';
  }
}
