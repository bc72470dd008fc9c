// For tests: bytes that no assembler wrote, ready to run.

import { CPUS, type Board } from '../../emulator/boards.ts';
import { sketchObject } from '../elf/fixtures.ts';
import { link } from '../elf/index.ts';
import { Program } from './program/program.ts';
import type { Dice } from './dice.testing.ts';

export function randomBytes(length: number, dice: Dice): Uint8Array {
  return new Uint8Array(length).map(dice.word);
}

/** Puts `bytes` at the start of flash. */
export function loadRawCode(bytes: Uint8Array, board: Board): Promise<Program> {
  const object = sketchObject('raw.o', [{ bytes }], CPUS[board.cpu].instructionSet);
  return Program.load(link([object], { board }), board);
}
