import type { InstructionSet } from '../../emulator/boards.ts';

/** Bit 0 of a Thumb function's value says "Thumb" and is no part of its address. No other symbol has such a bit. */
export function thumbBit(instructionSet: InstructionSet, symbol: { type: string; value: number }): number {
  return instructionSet === 'thumb' && symbol.type === 'function' ? symbol.value & 1 : 0;
}
