import type { InstructionSet } from '../../emulator/boards.ts';
import type { RegisterSyntax } from './annotations/parse.ts';
import { AVR_REGISTERS } from './avr/registers.ts';
import { THUMB_REGISTERS } from './thumb/registers.ts';

/** The names that need no `.req` or symbol. */
export const REGISTERS: Readonly<Record<InstructionSet, RegisterSyntax>> = {
  thumb: THUMB_REGISTERS,
  avr: AVR_REGISTERS,
};

/** The usual name of each register, by number. */
export function registerNames(instructionSet: InstructionSet): readonly string[] {
  return REGISTERS[instructionSet].names;
}
