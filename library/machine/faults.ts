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

const ARM_EXCEPTIONS: Readonly<Record<number, string>> = { 2: 'NMI', 11: 'SVCall', 14: 'PendSV', 15: 'SysTick' };
const FIRST_IRQ = 16;
const CORE_REGISTERS = 0xe0000000;

function exceptionName(number: number, board: Board): string {
  if (board.cpu === 'avr') return 'TIMER1_OVF_vect';
  return ARM_EXCEPTIONS[number] ?? `IRQ ${number - FIRST_IRQ}`;
}

function explainPeripheral(address: number, board: Board): string {
  const noun = board.cpu === 'avr' ? `I/O register at ${hex(address, 4)}` : `peripheral at ${hex(address, 8)}`;
  const opening = `The program used the ${noun}, which is not emulated.`;
  if (board.cpu === 'avr') return `${opening} The USARTs' output and Timer1's overflow are.`;
  if (address >= CORE_REGISTERS) return `${opening} docs/firmware.md lists the core's registers that are.`;
  if (board.peripherals?.isMps2) return `${opening} The mps2 boards have UART 0 and the GPIO ports.`;
  return `${opening} The boards mps2-an385 and mps2-an386 have a UART and GPIO, as in QEMU: build for one of them, and --board chooses it.`;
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
      return explainPeripheral(detail, board);
    case 'peripheral-setting':
      return `The program wrote a setting that is not emulated to the register at ${word}. docs/firmware.md lists those that are.`;
    case 'float-disabled':
      return 'The program used a floating-point register, but has not enabled the unit in CPACR.';
    case 'unprivileged':
      return `Unprivileged code used the core's register at ${address}.`;
    case 'arm-state':
      return `The program jumped to ${address}, but a Thumb code address must have bit 0 set. Give its label .thumb_func.`;
    case 'stack-overflow':
      return `The stack overflowed: it grew below ${hex(detail, isAvr ? 4 : 8)}, into data or out of RAM.`;
    case 'cycle-limit':
      return 'The program had not finished when its cycle limit was spent. --max-cycles raises the limit.';
    case 'breakpoint':
      return 'The program stopped at a breakpoint instruction. If that is semihosting, run the whole program with exec.';
    case 'supervisor-call':
      return 'The program made a supervisor call, but has no vector table or may not take the exception here.';
    case 'no-handler':
      return `The program has no handler for ${exceptionName(detail, board)}, which came after this instruction.`;
    case 'fault-handler':
      return `The program is stuck in a fault handler or default handler${detail === 0 ? '' : `, which it entered for ${exceptionName(detail, board)}`}.`;
    case 'exception-return':
      return `The handler returned with ${address}, which does not agree with the active exceptions or the frame on the stack.`;
    case 'semihosting':
      return `The program asked for the semihosting operation ${hex(detail, 2)}, but only the console and exit are emulated.`;
    case 'console-full':
      return `The program printed more than the limit of ${detail / 2 ** 20} MiB.`;
    case 'sleep':
      return 'The core went to sleep, and nothing can wake it.';
    case 'self-programming':
      return 'The program tried to write flash with spm, which is not emulated.';
  }
}
