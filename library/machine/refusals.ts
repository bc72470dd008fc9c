// Why a program or a call could not be set up, in words.

import { CPUS, type AddressRange, type Board } from '../../emulator/boards.ts';
import { REFUSALS } from '../../emulator/protocol.ts';
import { TwiddleError, type InputErrorKind } from '../errors.ts';
import { hex } from '../hex.ts';

type Refusal = Exclude<(typeof REFUSALS)[number], 'none'>;

const span = ({ address, bytes }: AddressRange): string => `${hex(address)} to ${hex(address + bytes - 1)}`;

export function explainRefusal(refusal: Refusal, board: Board): [InputErrorKind, string] {
  const ram = `The ${board.title} has RAM from ${span(board.ram)}`;
  const more = board.cpu === 'avr' ? '' : '; --ram adds more';
  switch (refusal) {
    case 'malformed-elf':
      return ['elf', 'The program is not a whole, linked, 32-bit ELF file.'];
    case 'wrong-architecture':
      return ['elf', `The program was not built for the ${CPUS[board.cpu].title}.`];
    case 'too-much-memory':
      return ['layout', 'The program and its RAM need more than the limit of 64 MiB.'];
    case 'segment-outside-chip':
      return [
        'layout',
        `The program or its extra RAM lies outside the chip. ${ram} and flash from ${span(board.flash)}.`,
      ];
    case 'buffer-outside-ram':
      return ['layout', `A buffer does not fit in RAM. ${ram}${more}. --buffers says where buffers start.`];
    case 'buffer-over-data':
      return ['layout', "A buffer would overwrite the program's own data. Move the buffers with --buffers."];
    case 'stack-outside-ram':
      return ['layout', `The stack would start outside RAM. ${ram}${more}. --stack gives the address above the stack.`];
    case 'stack-over-data':
      return ['layout', "The stack would start in a buffer or in the program's data. Move it with --stack."];
    case 'no-vector-table':
      return [
        'elf',
        'The program does not begin with a vector table, so it cannot start from reset. Link it with start-up code, or use call to run one function.',
      ];
    case 'initial-sp-outside-ram':
      return ['layout', `The vector table puts the stack outside RAM. ${ram}${more}, and --board picks another board.`];
  }
}

export function throwIfRefused(code: number, board: Board): void {
  const refusal = REFUSALS[code]!;
  if (refusal !== 'none') throw new TwiddleError(...explainRefusal(refusal, board));
}
