// Faults that come from reaching a symbol that nothing defined.

import { AVR_DATA_SPACE, type Board } from '../../../emulator/boards.ts';
import type { Trap } from '../../elf/index.ts';
import { compilerFor, placementFlags } from '../boards.ts';
import type { Fault, FaultKind } from '../faults.ts';
import type { Program } from './program.ts';

export const FAULTS_WITH_ADDRESS: readonly FaultKind[] = [
  'bad-fetch',
  'bad-read',
  'bad-write',
  'misaligned',
  'arm-state',
];

/** What compilers call of their own accord: libgcc's routines, and the C library's for blocks of memory. */
const HELPER = /^(mem(cpy|move|set|cmp)|strlen|__(aeabi|gnu)_\w+|__[a-z]+[qhsdt][if][a-z]*\d?(_\w+)?|__\w+__)$/;

export function trapAt(traps: readonly Trap[], { kind, detail }: Fault, pc: number, board: Board): Trap | undefined {
  if (kind !== 'breakpoint' && !FAULTS_WITH_ADDRESS.includes(kind)) return undefined;
  const address = kind === 'breakpoint' ? pc : board.cpu === 'avr' ? detail % AVR_DATA_SPACE : detail;
  return traps.find((trap) => trap.address <= address && address < trap.address + trap.size);
}

export function explainUndefined(name: string, { board, files, symbols }: Program): string {
  const opening = `The program reached "${name}", which is not defined.`;
  if (symbols.has(name))
    return `${opening} Another file has it, but as a local symbol: mark it .global, or not static.`;
  if (!HELPER.test(name)) return `${opening} Add the file that defines it with --link, or in a run with --replace.`;
  if (files.length === 0) {
    // The program is the catalog's, which takes objects but no ELF file.
    return `${opening} It comes with the compiler, so add it to your object: ${compilerFor(board)} -r -nostdlib FILE.o -lc -lgcc -o whole.o`;
  }
  return `${opening} It comes with the compiler, so link an ELF file and use that: ${linkCommand(board, files)}`;
}

function linkCommand(board: Board, files: readonly string[]): string {
  const placement = placementFlags(board)
    .map((flag) => ` ${flag},-e,0`)
    .join('');
  const words = files.map((file) => (/^[\w./+-]+$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`));
  return `${compilerFor(board)} -nostartfiles${placement} ${words.join(' ')} -o program.elf`;
}
